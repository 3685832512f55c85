#include "lsp/places.h"

#include "format/limits.h"
#include "syntax/salvage.h"

#include <stdlib.h>

enum { FOUR_BYTE_LEAD = 0xf0, HEX_BASE = 16 };

static const char file_scheme[] = "file://";

static const char *percent_decode(Arena *arena, const char *text)
{
    Text plain = {0};
    for (const char *c = text; *c; c++) {
        char byte = *c;
        if (byte == '%' && c[1] && c[2] && strchr(HEX_DIGITS, c[1]) && strchr(HEX_DIGITS, c[2])) {
            const char digits[] = {c[1], c[2], '\0'};
            byte = (char)strtol(digits, NULL, HEX_BASE);
            c += strlen(digits);
        }
        text_add_bytes(&plain, &byte, 1);
    }
    return arena_take_text(arena, &plain);
}

const char *uri_to_path(Arena *arena, const Node *uri)
{
    if (!node_is(uri, NODE_STRING) || !string_starts_with(uri->string, file_scheme)) {
        return NULL;
    }
    const char *path = percent_decode(arena, uri->string + strlen(file_scheme));
    if (path[0] != '/') {
        return arena_format(arena, "//%s", path); /* It starts with a host, as a share does. */
    }
    const bool has_drive = ascii_is_letter(path[1]) && path[2] == ':';
    return has_drive ? path + 1 : path;
}

const char *uri_of_path(Arena *arena, const char *path)
{
    Text uri = {0};
    const bool is_share = string_starts_with(path, "//");
    text_format(&uri, "%s%s", file_scheme, path[0] == '/' ? "" : "/");
    for (const char *c = is_share ? path + strlen("//") : path; *c; c++) {
        if (ascii_is_letter(*c) || ascii_is_digit(*c) || strchr("/-._~:", *c)) {
            text_add_bytes(&uri, c, 1);
        } else if (*c == '\\') {
            text_add(&uri, "/");
        } else {
            text_format(&uri, "%%%02X", (unsigned char)*c);
        }
    }
    return arena_take_text(arena, &uri);
}

const Source *source_of_file(Arena *arena, const Buffers *buffers, const char *path)
{
    Text text = {0};
    Error ignored;
    if (!buffers_read(buffers, path, MAX_SCENE_MIB, &text, &ignored)) {
        text_truncate(&text, 0);
    }
    const size_t size = text.size;
    return source_create(arena, path, arena_take_text(arena, &text), size);
}

/* Those of the character that the byte starts. Past U+FFFF, it is a pair. */
static uint32_t units_of(char byte)
{
    if (utf8_is_continuation(byte)) {
        return 0;
    }
    return (unsigned char)byte >= FOUR_BYTE_LEAD ? 2 : 1;
}

static uint32_t count_units(const Source *source, uint32_t from, uint32_t to)
{
    uint32_t units = 0;
    for (uint32_t at = from; at < to; at++) {
        units += units_of(source->text[at]);
    }
    return units;
}

static bool read_count(const Node *object, const char *key, uint32_t *out)
{
    const Node *member = node_named(object, key);
    double number = 0;
    if (!node_is(member, NODE_NUMBER) || !node_number(member, &number) || number < 0) {
        return false;
    }
    *out = (uint32_t)MIN(number, INT32_MAX);
    return true;
}

bool read_position(const Source *source, const Node *position, uint32_t *offset)
{
    uint32_t line = 0;
    uint32_t character = 0;
    if (!read_count(position, "line", &line) || !read_count(position, "character", &character)) {
        return false;
    }
    uint32_t at = source_find_line(source, line + 1);
    const uint32_t end = source_line_end(source, at);
    for (uint32_t units = 0; at < end && units + units_of(source->text[at]) <= character; at++) {
        units += units_of(source->text[at]);
    }
    *offset = at;
    return true;
}

static void write_position(JsonWriter *json, const char *key, Locator *locator, uint32_t offset)
{
    const Source *source = locator->source;
    offset = CLAMP(offset, (uint32_t)utf8_mark_size(source->text, source->size), source->size);
    const uint32_t line = source_line(source, offset);
    if (line != locator->line) {
        locator->character = count_units(source, source_line_start(source, offset), offset);
    } else if (offset >= locator->offset) {
        locator->character += count_units(source, locator->offset, offset);
    } else {
        locator->character -= count_units(source, offset, locator->offset);
    }
    locator->line = line;
    locator->offset = offset;

    json_begin_object(json, key, JSON_INLINE);
    json_write_integer(json, "line", line - 1);
    json_write_integer(json, "character", locator->character);
    json_end_object(json);
}

void write_range(JsonWriter *json, const char *key, Locator *locator, Span span)
{
    json_begin_object(json, key, JSON_INLINE);
    write_position(json, "start", locator, span.from);
    write_position(json, "end", locator, span.to);
    json_end_object(json);
}

void write_location(JsonWriter *json, const char *key, Locator *locator, Span span)
{
    Arena arena = {0};
    json_begin_object(json, key, JSON_INLINE);
    json_write_string(json, "uri", uri_of_path(&arena, path_tidy(&arena, locator->source->name)));
    write_range(json, "range", locator, span);
    json_end_object(json);
    arena_release(&arena);
}

Span span_of_key(const Node *member)
{
    return (Span){.from = member->key_start,
                  .to = salvage_token_end(member->source, member->key_start)};
}

Span span_of_value(const Node *node)
{
    return (Span){.from = node->start, .to = node->end};
}
