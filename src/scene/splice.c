#include "scene/splice.h"

#include "scene/json.h"

#include <string.h>

static void add_range(Text *out, const Source *source, uint32_t from, uint32_t to)
{
    text_add_bytes(out, source->text + from, to - from);
}

static uint32_t skip_spaces(const Source *source, uint32_t offset)
{
    return offset + (uint32_t)strspn(source->text + offset, " \t");
}

static uint32_t child_start(const Node *node)
{
    return node->key ? node->key_start : node->start;
}

static bool starts_line(const Source *source, uint32_t offset)
{
    return skip_spaces(source, source_line_start(source, offset)) == offset;
}

void splice_replace(const Node *node, const char *json, Text *out)
{
    add_range(out, node->source, 0, node->start);
    text_add(out, json);
    add_range(out, node->source, node->end, node->source->size);
}

/* The line ending before `offset`'s line, and that line's indentation. */
static void add_line_break(Text *out, const Source *source, uint32_t offset)
{
    const uint32_t start = source_line_start(source, offset);
    const bool pair =
        start > 1 && source->text[start - 2] == '\r' && source->text[start - 1] == '\n';
    add_range(out, source, start - (pair ? 2 : 1), skip_spaces(source, start));
}

void splice_insert(const Node *container, const char *key, const char *json, Text *out)
{
    const Source *source = container->source;
    const Node *last = container->last, *model = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        model = starts_line(source, child_start(child)) ? child : model;
    }
    const uint32_t end = last ? last->end : container->start + 1,
                   after = json_skip_blank(source, end);
    const bool trailing_comma = source->text[after] == ',';
    const uint32_t close = container->end - 1;
    const bool own_line = starts_line(source, close) && (model || !last);

    /* On a line of its own, the new child goes after any comments, just above the closing line. */
    uint32_t at = trailing_comma ? after + 1 : end;
    if (own_line) {
        at = source_line_start(source, close) - 1;
        at -= source->text[at] == '\n' && source->text[at - 1] == '\r';
    }
    add_range(out, source, 0, end);
    text_add(out, last && !trailing_comma ? "," : "");
    add_range(out, source, end, at);
    if (own_line) {
        add_line_break(out, source, model ? child_start(model) : close);
        text_add(out, model ? "" : "  ");
    } else {
        text_add(out, last || key ? " " : "");
    }
    if (key) {
        text_add_json(out, key);
        text_add(out, last && source->text[last->start - 1] == ':' ? ":" : ": ");
    }
    text_format(out, "%s%s%s", json, trailing_comma ? "," : "",
                !last && key && at == close ? " " : "");
    add_range(out, source, at, source->size);
}

void splice_remove(const Node *node, Text *out)
{
    const Source *source = node->source;
    uint32_t from = child_start(node), to = node->end, comma = json_skip_blank(source, to);
    const bool followed = source->text[comma] == ',';
    if (!followed) {
        const Node *before = node->parent->first;
        while (before != node && before->next != node) {
            before = before->next;
        }
        comma = before == node ? from : json_skip_blank(source, before->end);
    }
    if (followed && comma == skip_spaces(source, to)) {
        to = comma + 1;
    }
    if (starts_line(source, from) && skip_spaces(source, to) == source_line_end(source, to)) {
        from = source_line_start(source, from);
        to = source_next_line(source, to);
    } else if (followed) {
        to = MIN(skip_spaces(source, to), comma < to ? UINT32_MAX : comma);
    } else {
        while (source->text[from - 1] == ' ') {
            from--;
        }
    }
    for (uint32_t i = 0; i < source->size; i++) {
        if ((i < from || i >= to) && i != comma) {
            add_range(out, source, i, i + 1);
        }
    }
}
