#include "edit/clipping.h"

#include "edit/meaning.h"
#include "syntax/json.h"
#include "syntax/spacing.h"
#include "syntax/style.h"

static void add_unindented(Text *out, const Source *source, uint32_t from, uint32_t to,
                           const char *indent)
{
    uint32_t offset = from;
    while (offset < to) {
        const uint32_t end = MIN(source_line_end(source, offset), to);
        text_add_bytes(out, source->text + offset, end - offset);
        if (end == to) {
            return;
        }
        text_add(out, "\n");
        offset = source_next_line(source, end);
        if (string_starts_with(source->text + offset, indent)) {
            offset += (uint32_t)strlen(indent);
        }
    }
}

static const char *clip(Arena *arena, const Source *source, uint32_t from, uint32_t to)
{
    Text text = {0};
    add_unindented(&text, source, from, to, spacing_indent(arena, source, from));
    return arena_take_text(arena, &text);
}

Clipping clipping_of_value(Arena *arena, const Node *node, const char *new_name)
{
    const Source *source = node->source;
    const char *indent = spacing_indent(arena, source, node->start);
    const Node *name = new_name ? node_member(node, "name") : NULL;
    Text text = {0};
    uint32_t rest = node->start;
    if (name && name->source == source) {
        add_unindented(&text, source, node->start, name->start, indent);
        text_add(&text, new_name);
        rest = name->end;
    }
    add_unindented(&text, source, rest, node->end, indent);
    return (Clipping){.value = arena_take_text(arena, &text), .above = "", .beside = ""};
}

static const Node *previous_sibling(const Node *node)
{
    const Node *previous = NULL;
    for (const Node *sibling = node->parent->first; sibling != node; sibling = sibling->next) {
        previous = sibling;
    }
    return previous;
}

Clipping clipping_with_comments(Arena *arena, const Node *node)
{
    const Source *source = node->source;
    Diagnostics ignored = {0}; /* It has been parsed before. */
    const Node *own = node_at(json_build(arena, source, &ignored), node->start);
    diagnostics_release(&ignored);
    const OwnComments comments = spacing_own_comments(own, previous_sibling(own));

    Clipping clipping = clipping_of_value(arena, node, NULL);
    clipping.above = clip(arena, source, comments.above_from, comments.above_to);
    clipping.beside = clip(arena, source, comments.beside_from, comments.beside_to);
    return clipping;
}

static const char *with_line_breaks(Arena *arena, const char *text, const char *line_break)
{
    Text out = {0};
    for (const char *c = text; *c; c++) {
        if (*c == '\n') {
            text_add(&out, line_break);
        } else {
            text_add_bytes(&out, c, 1);
        }
    }
    return arena_take_text(arena, &out);
}

static bool means_the_same_there(Arena *arena, const char *json, const Node *copy, Role role)
{
    Source *source = source_create(arena, copy->source->name, json, strlen(json));
    source->folder = copy->source->folder;
    const Node *value = json_try_source(arena, source);
    return value && values_mean_the_same(value, copy, role);
}

void clipping_paste(const Clipping *clipping, const Node *copy, Role role, Splices *splices)
{
    Arena *arena = &splices->arena;
    const Source *source = copy->source;
    const char *line_break = arena_format(arena, "%s%s", style_line_ending(arena, source),
                                          spacing_indent(arena, source, copy->start));
    const char *above = clipping->above;
    uint32_t end = spacing_after_spaces(source, copy->end);
    end = source->text[end] == ',' ? end + 1 : copy->end;
    if (clipping->beside[0] != '\0' && spacing_ends_line(source, end)) {
        const char *beside = with_line_breaks(arena, clipping->beside, line_break);
        splice_bytes(splices, source, end, end, arena_format(arena, " %s", beside));
    } else if (clipping->beside[0] != '\0') {
        above = arena_format(arena, "%s%s\n", above, clipping->beside);
    }
    if (above[0] != '\0') {
        const bool needs_line = !spacing_starts_line(source, copy->start);
        above = arena_format(arena, "%s%s", needs_line ? "\n" : "", above);
        splice_bytes(splices, source, copy->start, copy->start,
                     with_line_breaks(arena, above, line_break));
    }
    if (means_the_same_there(arena, clipping->value, copy, role)) {
        splice_bytes(splices, source, copy->start, copy->end,
                     with_line_breaks(arena, clipping->value, line_break));
    }
}
