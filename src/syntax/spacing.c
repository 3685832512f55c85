#include "syntax/spacing.h"

#include "syntax/json.h"

#include <string.h>

static bool is_space(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_line_ending(char c)
{
    return c == '\n' || c == '\r';
}

uint32_t spacing_after_spaces(const Source *source, uint32_t offset)
{
    while (is_space(source->text[offset])) {
        offset++;
    }
    return offset;
}

uint32_t spacing_before_spaces(const Source *source, uint32_t offset)
{
    while (offset > 0 && is_space(source->text[offset - 1])) {
        offset--;
    }
    return offset;
}

bool spacing_starts_line(const Source *source, uint32_t offset)
{
    const uint32_t start = spacing_before_spaces(source, offset);
    return start > 0 && is_line_ending(source->text[start - 1]);
}

bool spacing_ends_line(const Source *source, uint32_t offset)
{
    return is_line_ending(source->text[spacing_after_spaces(source, offset)]);
}

bool spacing_spans_lines(const Source *source, uint32_t from, uint32_t to)
{
    for (uint32_t offset = from; offset < to; offset++) {
        if (is_line_ending(source->text[offset])) {
            return true;
        }
    }
    return false;
}

uint32_t spacing_previous_line_end(const Source *source, uint32_t offset)
{
    const uint32_t last = spacing_before_spaces(source, offset) - 1;
    const bool is_crlf = last > 0 && source->text[last] == '\n' && source->text[last - 1] == '\r';
    return is_crlf ? last - 1 : last;
}

const char *spacing_indent(Arena *arena, const Source *source, uint32_t offset)
{
    const uint32_t start = source_line_start(source, offset);
    return arena_copy(arena, source->text + start, spacing_after_spaces(source, start) - start);
}

uint32_t spacing_child_start(const Node *child)
{
    return child->key ? child->key_start : child->start;
}

uint32_t spacing_comma_after(const Node *child)
{
    const uint32_t next = json_skip_blank(child->source, child->end);
    return child->source->text[next] == ',' ? next : NO_COMMA;
}

uint32_t spacing_comment_end(const Source *source, uint32_t start)
{
    if (source->text[start + 1] == '/') {
        return source_line_end(source, start);
    }
    const char *closing = strstr(source->text + start + strlen("/*"), "*/");
    return closing ? (uint32_t)(closing + strlen("*/") - source->text) : source->size;
}

static bool is_commented_out_json(const Source *source, uint32_t comment)
{
    const char first = source->text[spacing_after_spaces(source, comment + strlen("//"))];
    return first != '\0' && strchr("{}[]\"", first);
}

/* Walks the gap before a child, from `offset`. Returns `child_start` if it has no comment there. */
static uint32_t find_comments_above(const Source *source, uint32_t offset, uint32_t child_start)
{
    uint32_t first = child_start;
    while (offset < child_start) {
        const char c = source->text[offset];
        if (c == '/') {
            if (is_commented_out_json(source, offset)) {
                first = child_start;
            } else if (first == child_start && spacing_starts_line(source, offset)) {
                first = offset;
            }
            offset = spacing_comment_end(source, offset);
        } else if (is_line_ending(c)) {
            offset = source_next_line(source, offset);
            if (spacing_ends_line(source, offset)) {
                first = child_start;
            }
        } else {
            if (c == ',') {
                first = child_start;
            }
            offset++;
        }
    }
    return first;
}

static void find_comments_beside(const Node *child, OwnComments *own)
{
    const Source *source = child->source;
    uint32_t from = spacing_after_spaces(source, child->end);
    if (source->text[from] == ',') {
        from = spacing_after_spaces(source, from + 1);
    }
    uint32_t to = from;
    while (source->text[to] == '/') {
        to = spacing_after_spaces(source, spacing_comment_end(source, to));
    }
    if (to > from && spacing_ends_line(source, to)) {
        own->beside_from = from;
        own->beside_to = to;
    }
}

OwnComments spacing_own_comments(const Node *child, const Node *previous)
{
    const Source *source = child->source;
    const uint32_t start = spacing_child_start(child);
    OwnComments own = {.above_from = start, .above_to = start};
    const bool follows_sibling = previous && !spacing_spans_lines(source, previous->end, start);
    const bool precedes_sibling =
        child->next && !spacing_spans_lines(source, child->end, spacing_child_start(child->next));
    if (follows_sibling || precedes_sibling) {
        return own;
    }
    const uint32_t gap = previous ? previous->end : child->parent->start + 1;
    own.above_from = find_comments_above(source, gap, start);
    find_comments_beside(child, &own);
    return own;
}
