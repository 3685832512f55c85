#include "shader/flatten.h"

#include <stdlib.h>
#include <string.h>

/* docs/scenes.md states these. */
enum { MAX_SHADER_MIB = 4, MAX_INCLUDES = 10000, MAX_INCLUDE_DEPTH = 1000 };

/* One file on its way into the text. */
typedef struct Inclusion {
    Flat *flat;
    Diagnostics *diagnostics;
    const char *path; /* A header that is linked into several folders has several. */
    Place site;       /* Of the #include, or else the whole file. */
    int depth;
} Inclusion;

static bool ends_in_comment(const char *c, const char *end, bool inside)
{
    for (; c + 1 < end && (inside || c[0] != '/' || c[1] != '/'); c++) {
        if (inside ? c[0] == '*' && c[1] == '/' : c[0] == '/' && c[1] == '*') {
            inside = !inside;
            c++;
        }
    }
    return inside;
}

static bool refuse(const Inclusion *inclusion, const Error *error)
{
    diagnostics_add(inclusion->diagnostics, DIAGNOSTIC_ERROR, inclusion->site, "%s",
                    error->message);
    return false;
}

static Header *read_header(Flat *flat, const char *path, Error *error)
{
    const uint64_t identity = watch_add(flat->watch, path).identity;
    Header *header = map_get(&flat->headers, identity);
    if (header) {
        return header;
    }
    Text file = {0};
    const bool ok =
        file_read(path, MAX_SHADER_MIB, &file, error) &&
        (strlen(file.data) == file.size ||
         FAIL(error, FAULT_INPUT, "%s is not UTF-8 text; save the file as UTF-8", path));
    if (ok) {
        const char *text = arena_copy(&flat->arena, file.data, file.size);
        header = ARENA_NEW(&flat->arena, Header, 1);
        header->source = source_create(&flat->arena, path, text, file.size);
        header->number = flat->headers.count;
        header_read_guard(header);
        map_put(&flat->headers, identity, header);
    }
    text_release(&file);
    return header;
}

static void end_line(Flat *flat, const Source *source, uint32_t offset)
{
    text_add(&flat->text, "\n");
    ARRAY_PUSH(flat->lines, (FlatLine){.source = source, .offset = offset, .end = flat->text.size});
}

static bool add_file(const Inclusion *inclusion);

/* A missing file becomes #error, so that it counts only if the preprocessor gets there. */
static bool add_include(const Inclusion *outer, const Source *source, const char *quoted)
{
    Flat *flat = outer->flat;
    Inclusion inner = *outer;
    inner.site = (Place){.source = source, .offset = (uint32_t)(quoted - source->text)};
    inner.depth++;
    const char *name = arena_copy(&flat->arena, quoted + 1, strcspn(quoted + 1, "\">\r\n"));
    inner.path = path_beside(&flat->arena, outer->path, name);
    if (watch_add(flat->watch, inner.path).kind != FILE_REGULAR) {
        inner.path = path_join(&flat->arena, flat->folder, name);
    }
    if (watch_add(flat->watch, inner.path).kind == FILE_REGULAR) {
        return add_file(&inner);
    }
    text_format(&flat->text, "#error cannot find the included file \"%s\"", name);
    return true;
}

/* The word after the # that starts a line; empty if there is none. */
static Token directive_of(const char *line, const char *end)
{
    line += strspn(line, " \t");
    const Token name = *line == '#' ? token_first(line + 1) : (Token){0};
    return name.size && name.text < end ? name : (Token){0};
}

static bool add_lines(const Inclusion *inclusion, Header *header)
{
    Flat *flat = inclusion->flat;
    const Source *source = header->source;
    bool in_comment = false;
    Error error;
    for (uint32_t at = (uint32_t)utf8_mark_size(source->text, source->size); at < source->size;
         at = source_next_line(source, at)) {
        const char *line = source->text + at;
        const char *end = source->text + source_line_end(source, at);
        const Token directive = in_comment ? (Token){0} : directive_of(line, end);
        const Token argument = directive.size ? token_next(directive) : directive;
        if (directive.size) {
            guards_follow(&flat->guards, header, directive);
        }
        if (token_is(directive, "include") &&
            (token_is(argument, "\"") || token_is(argument, "<"))) {
            if (!add_include(inclusion, source, argument.text)) {
                return false;
            }
        } else if (!token_is(directive, "pragma") || !token_is(argument, "once")) {
            text_add_bytes(&flat->text, line, (size_t)(end - line));
            in_comment = ends_in_comment(line, end, in_comment);
        }
        end_line(flat, source, at);
        if (flat->text.size > (size_t)MAX_SHADER_MIB << 20) {
            error_fill(&error, FAULT_INPUT,
                       "with its includes, the shader is larger than the limit of %d MiB",
                       MAX_SHADER_MIB);
            return refuse(inclusion, &error);
        }
    }
    if (in_comment) {
        error_fill(&error, FAULT_INPUT, "%s ends inside a /* comment", source->name);
        return refuse(inclusion, &error);
    }
    return true;
}

static bool check_limits(const Inclusion *inclusion, Error *error)
{
    if (++inclusion->flat->include_count > MAX_INCLUDES) {
        return FAIL(error, FAULT_INPUT,
                    "files are included more than the limit of 10,000 times; give each header an "
                    "include guard or #pragma once");
    }
    return inclusion->depth <= MAX_INCLUDE_DEPTH ||
           FAIL(error, FAULT_INPUT, "includes are deeper than the limit of 1,000");
}

static bool add_file(const Inclusion *inclusion)
{
    Flat *flat = inclusion->flat;
    Error error;
    Header *header = read_header(flat, inclusion->path, &error);
    if (header && (header->is_open || guards_can_skip(&flat->guards, header))) {
        return true;
    }
    if (!header || !check_limits(inclusion, &error)) {
        return refuse(inclusion, &error);
    }
    /* Under an #if, only the preprocessor can tell which inclusion is the first. */
    const bool needs_guard = header->says_once && (flat->guards.current || header->included_in);
    if (needs_guard) {
        text_format(&flat->text, "#ifndef DIORAMA_ONCE_%zu", header->number);
        end_line(flat, header->source, 0);
        text_format(&flat->text, "#define DIORAMA_ONCE_%zu", header->number);
        end_line(flat, header->source, 0);
    }
    guards_enter(&flat->guards, header);
    header->is_open = true;
    const bool ok = add_lines(inclusion, header);
    header->is_open = false;
    if (needs_guard) {
        text_add(&flat->text, "#endif");
        end_line(flat, header->source, 0);
    }
    return ok;
}

bool flat_add_file(Flat *flat, const char *path, Diagnostics *diagnostics)
{
    const Inclusion inclusion = {
        .flat = flat, .diagnostics = diagnostics, .path = path, .site.file = path};
    return add_file(&inclusion);
}

const char *flat_user_end(const Flat *flat)
{
    return flat->text.data + (flat->user_lines ? flat->lines.items[flat->user_lines - 1].end : 0);
}

void flat_insert_after_user_part(Flat *flat, const char *lines)
{
    const size_t later_count = flat->lines.count - flat->user_lines;
    FlatLine *later_lines = ARENA_NEW(&flat->arena, FlatLine, later_count);
    memcpy(later_lines, flat->lines.items + flat->user_lines, later_count * sizeof(FlatLine));
    const char *later_text = arena_copy_string(&flat->arena, flat_user_end(flat));
    const FlatLine last = flat->lines.items[flat->user_lines - 1];
    text_truncate(&flat->text, last.end);
    flat->lines.count = flat->user_lines;

    while (*lines) {
        const size_t size = strcspn(lines, "\n");
        text_add_bytes(&flat->text, lines, size);
        end_line(flat, last.source, last.offset);
        lines += size + 1;
    }
    const size_t inserted = flat->text.size - last.end;
    text_add(&flat->text, later_text);
    for (size_t i = 0; i < later_count; i++) {
        later_lines[i].end += inserted;
        ARRAY_PUSH(flat->lines, later_lines[i]);
    }
}

Place flat_place_of(const Flat *flat, const char *at)
{
    const size_t offset = (size_t)(at - flat->text.data);
    size_t low = 0;
    size_t high = flat->lines.count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (flat->lines.items[middle].end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const FlatLine *line = &flat->lines.items[low];
    const size_t column = offset - (low ? line[-1].end : 0);
    const uint32_t line_end = source_line_end(line->source, line->offset);
    return (Place){.source = line->source,
                   .offset = (uint32_t)MIN(line->offset + column, line_end)};
}

void flat_release(Flat *flat)
{
    arena_release(&flat->arena);
    text_release(&flat->text);
    map_release(&flat->headers);
    guards_release(&flat->guards);
    free(flat->lines.items);
}
