#include "shader/flatten.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SHADER_MIB = 4 };

typedef struct Including {
    uint64_t identity;
    const struct Including *outer;
} Including;

/* What follows `#word` at the start of the line, or null. */
static const char *directive(const char *line, const char *word)
{
    line += strspn(line, " \t");
    if (*line != '#') {
        return NULL;
    }
    line += 1 + strspn(line + 1, " \t");
    return strncmp(line, word, strlen(word)) == 0
               ? line + strlen(word) + strspn(line + strlen(word), " \t")
               : NULL;
}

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

static bool add_file(Flat *flat, const char *path, const Including *outer, Error *error);

/* A missing file becomes #error, so that it counts only if the preprocessor gets there. */
static bool add_include(Flat *flat, const Source *source, const char *quoted,
                        const Including *including, Error *error)
{
    const char *name = arena_copy(&flat->arena, quoted + 1, strcspn(quoted + 1, "\">\r\n"));
    const char *path = path_join(&flat->arena, source->folder, name);
    if (watch_add(flat->watch, path).kind != FILE_REGULAR) {
        path = path_join(&flat->arena, flat->folder, name);
    }
    if (watch_add(flat->watch, path).kind == FILE_REGULAR) {
        return add_file(flat, path, including, error);
    }
    text_format(&flat->text, "#error cannot find the included file \"%s\"", name);
    return true;
}

static bool add_file(Flat *flat, const char *path, const Including *outer, Error *error)
{
    const Including including = {watch_add(flat->watch, path).identity, outer};
    for (; outer; outer = outer->outer) {
        if (outer->identity == including.identity) {
            return true;
        }
    }
    if (map_get(&flat->once, including.identity)) {
        return true;
    }
    Text file = {0};
    bool ok = file_read(path, MAX_SHADER_MIB, &file, error), in_comment = false;
    if (ok && strlen(file.data) != file.size) {
        ok = FAIL(error, FAULT_INPUT, "%s is not UTF-8 text; save the file as UTF-8", path);
    }
    const size_t size = file.size;
    const Source *source =
        source_create(&flat->arena, path, arena_take_text(&flat->arena, &file), size);
    for (uint32_t at = (uint32_t)utf8_mark_size(source->text, size); ok && at < size;
         at = source_next_line(source, at)) {
        const char *line = source->text + at, *end = source->text + source_line_end(source, at);
        const char *quoted = in_comment ? NULL : directive(line, "include"),
                   *pragma = in_comment ? NULL : directive(line, "pragma");
        if (quoted && (*quoted == '"' || *quoted == '<')) {
            ok = add_include(flat, source, quoted, &including, error);
        } else if (pragma && strncmp(pragma, "once", 4) == 0) {
            map_put(&flat->once, including.identity, source);
        } else {
            text_add_bytes(&flat->text, line, (size_t)(end - line));
            in_comment = ends_in_comment(line, end, in_comment);
        }
        text_add(&flat->text, "\n");
        ARRAY_PUSH(flat->lines, (FlatLine){source, at, flat->text.size});
        if (flat->text.size > (size_t)MAX_SHADER_MIB << 20) {
            ok =
                FAIL(error, FAULT_INPUT, "with its includes, %s is larger than the limit of %d MiB",
                     path, MAX_SHADER_MIB);
        }
    }
    return ok && (!in_comment || FAIL(error, FAULT_INPUT, "%s ends inside a /* comment", path));
}

bool flat_add_file(Flat *flat, const char *path, Error *error)
{
    return add_file(flat, path, NULL, error);
}

void flat_add_directives(Flat *flat, const char *lines)
{
    FlatLine line = flat->lines.items[flat->lines.count - 1];
    for (size_t size = 0; *lines; lines += size) {
        text_add_bytes(&flat->text, lines, size = strcspn(lines, "\n") + 1);
        line.end = flat->text.size;
        ARRAY_PUSH(flat->lines, line);
    }
}

const FlatLine *flat_line_at(const Flat *flat, size_t offset)
{
    const FlatLine *line = flat->lines.items;
    while (line->end <= offset) {
        line++;
    }
    return line;
}

void flat_release(Flat *flat)
{
    arena_release(&flat->arena);
    text_release(&flat->text);
    map_release(&flat->once);
    free(flat->lines.items);
}
