#include "syntax/splice_children.h"

#include "syntax/spacing.h"

#include <stdlib.h>
#include <string.h>

enum { FARTHEST_HANGING_COLUMN = 40 }; /* A broken line lines up with a first child up to here. */

/* How a container is written, which its new children imitate. */
typedef struct Layout {
    const Node *container;
    const Node *last_kept;  /* The last child that stays; null if none does. */
    const char *line_break; /* With the children's indentation; null if they share a line. */
    Style style;
    bool closes_on_own_line;
    bool has_trailing_comma;
} Layout;

static void insert_text(Splices *splices, const Source *source, uint32_t offset, const char *text)
{
    splice_bytes(splices, source, offset, offset, text);
}

static void delete_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to)
{
    splice_bytes(splices, source, from, to, "");
}

static bool is_removed(const Splices *splices, const Node *node)
{
    return map_get(&splices->removed, hash_pointer(node)) != NULL;
}

/* The line ending and the indentation before an offset that starts a line. */
static const char *line_break_before(Arena *arena, const Source *source, uint32_t offset)
{
    const uint32_t start = spacing_previous_line_end(source, offset);
    return arena_copy(arena, source->text + start, offset - start);
}

static uint32_t after_opening_bracket(const Node *container)
{
    return container->start + 1;
}

static uint32_t closing_bracket(const Node *container)
{
    return container->end - 1;
}

/* That of the last child that starts a line. An empty container that spans lines indents a step
 * more than its closing bracket. Null if everything is on one line. */
static const char *find_line_break(Arena *arena, const Node *container, const char *step)
{
    const Source *source = container->source;
    const Node *model = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        if (spacing_starts_line(source, spacing_child_start(child))) {
            model = child;
        }
    }
    if (model) {
        return line_break_before(arena, source, spacing_child_start(model));
    }
    const uint32_t close = closing_bracket(container);
    if (!container->first && spacing_starts_line(source, close)) {
        return arena_format(arena, "%s%s", line_break_before(arena, source, close), step);
    }
    return NULL;
}

static Layout read_layout(Splices *splices, const Node *container)
{
    const Node *last = container->last;
    const Style style = splices_style_at(splices, container);
    Layout layout = {
        .container = container,
        .line_break = find_line_break(&splices->arena, container, style.step),
        .style = style,
        .closes_on_own_line = spacing_starts_line(container->source, closing_bracket(container)),
        .has_trailing_comma = last && spacing_comma_after(last) != NO_COMMA,
    };
    for (const Node *child = container->first; child; child = child->next) {
        if (!is_removed(splices, child)) {
            layout.last_kept = child;
        }
    }
    return layout;
}

/* Takes out a child with its comma and its comments, and its line if nothing else is on it. */
static void cut_child(Splices *splices, const Layout *layout, const Node *child,
                      const Node *previous)
{
    const Source *source = child->source;
    const OwnComments comments = spacing_own_comments(child, previous);
    const uint32_t from = comments.above_from;
    const uint32_t comma = spacing_comma_after(child);
    uint32_t to = child->end;
    if (comma == spacing_after_spaces(source, to)) {
        to = comma + 1;
    } else if (comma != NO_COMMA) {
        delete_bytes(splices, source, comma, comma + 1); /* It lies beyond a comment or a line. */
    }
    to = MAX(to, comments.beside_to);

    const bool is_first_on_line = spacing_starts_line(source, from);
    const bool is_last_on_line = spacing_ends_line(source, to);
    const bool precedes_kept = layout->last_kept && child->start < layout->last_kept->start;
    if (is_first_on_line && is_last_on_line) {
        delete_bytes(splices, source, spacing_previous_line_end(source, from),
                     spacing_after_spaces(source, to));
    } else if (is_first_on_line || (precedes_kept && !is_last_on_line)) {
        /* What follows moves into its place. */
        delete_bytes(splices, source, from, spacing_after_spaces(source, to));
    } else {
        delete_bytes(splices, source, spacing_before_spaces(source, from), to);
    }
}

static bool has_comment(const Source *source, uint32_t from, uint32_t to)
{
    return from < to && memchr(source->text + from, '/', to - from);
}

/* One that is about none of its children. */
static bool has_comment_of_its_own(const Node *container)
{
    uint32_t gap = after_opening_bracket(container);
    const Node *previous = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        const OwnComments comments = spacing_own_comments(child, previous);
        if (has_comment(container->source, gap, comments.above_from)) {
            return true;
        }
        gap = MAX(child->end, comments.beside_to);
        previous = child;
    }
    return has_comment(container->source, gap, closing_bracket(container));
}

/* `spot` is where its key, or else its value, starts. */
static void add_child(Text *out, const Layout *layout, Spot spot, const NewChild *child)
{
    const size_t start = out->size;
    if (child->key) {
        text_add_json(out, child->key);
        text_add(out, layout->style.colon);
        spot.column = style_end_column(out->data + start, spot.column);
    }
    spot.is_override = child->is_override;
    style_add_json(out, &layout->style, spot, child->json);
}

static void add_child_on_new_line(Text *out, const Layout *layout, const char *line_break,
                                  const NewChild *child)
{
    const char *indent = line_break + strspn(line_break, "\r\n");
    const Spot spot = {
        .indent = indent, .column = strlen(indent), .is_in_root = !layout->container->parent};
    text_add(out, line_break);
    add_child(out, layout, spot, child);
}

/* For a container whose children share lines: where the next of those lines starts. */
static const char *hanging_line_break(Arena *arena, const Layout *layout)
{
    if (layout->line_break) {
        return layout->line_break;
    }
    const Node *container = layout->container;
    const char *ending = layout->style.line_ending;
    const char *indent = spacing_indent(arena, container->source, container->start);
    const size_t column =
        source_column(container->source, spacing_child_start(container->first)) - 1;
    if (column > FARTHEST_HANGING_COLUMN || column < strlen(indent)) {
        return arena_format(arena, "%s%s%s", ending, indent, layout->style.step);
    }
    return arena_format(arena, "%s%s%*s", ending, indent, (int)(column - strlen(indent)), "");
}

/* Adds a child after a sibling's comma, to text that goes in at `spot`: on that line, if it fits.
 */
static void add_next_child(Splices *splices, Text *out, const Layout *layout, Spot spot,
                           const NewChild *child)
{
    const char *space = layout->style.comma + strlen(",");
    const size_t start = out->size;
    spot.column = style_end_column(text_string(out), spot.column) + strlen(space);
    text_add(out, space);
    add_child(out, layout, spot, child);

    const size_t width = strcspn(out->data + start, "\r\n");
    const bool is_number_of_vector = !child->key && child->json[0] != '{' && child->json[0] != '[';
    const bool may_break =
        layout->style.has_lines && layout->container->first && !is_number_of_vector;
    if (may_break && spot.column + width > STYLE_COLUMNS) {
        text_truncate(out, start);
        add_child_on_new_line(out, layout, hanging_line_break(&splices->arena, layout), child);
    }
}

/* Adds a child that some kept one will follow, so it brings its own comma. */
static void insert_child(Splices *splices, const Layout *layout, const NewChild *child)
{
    const Node *container = layout->container;
    const Source *source = container->source;
    const Node *next = child->previous ? child->previous->next : container->first;
    uint32_t offset = after_opening_bracket(container);
    if (child->previous) {
        offset = spacing_comma_after(child->previous) + 1;
    }

    Text text = {0};
    const Spot spot = splices_spot_at(splices, &layout->style, container, offset);
    if (layout->line_break && spacing_spans_lines(source, offset, spacing_child_start(next))) {
        if (string_starts_with(source->text + spacing_after_spaces(source, offset), "//")) {
            offset = source_line_end(source, offset); /* It stays with what it was beside. */
        }
        add_child_on_new_line(&text, layout, layout->line_break, child);
        text_add(&text, ",");
    } else if (child->previous) {
        add_next_child(splices, &text, layout, spot, child);
        text_add(&text, ",");
    } else {
        add_child(&text, layout, spot, child);
        text_add(&text, layout->style.comma);
    }
    insert_text(splices, source, offset, arena_take_text(&splices->arena, &text));
}

static bool appends_on_own_lines(const Layout *layout)
{
    return layout->line_break && layout->closes_on_own_line;
}

static uint32_t offset_to_append_at(const Layout *layout)
{
    const Node *container = layout->container;
    if (appends_on_own_lines(layout)) {
        /* After any comments, just above the closing line. */
        return spacing_previous_line_end(container->source, closing_bracket(container));
    }
    if (!layout->last_kept) {
        return after_opening_bracket(container);
    }
    const uint32_t comma = spacing_comma_after(layout->last_kept);
    return comma == NO_COMMA ? layout->last_kept->end : comma + 1;
}

static void append_children(Splices *splices, const Layout *layout, const NewChildren *children)
{
    const Node *container = layout->container;
    const uint32_t offset = offset_to_append_at(layout);
    const char *padding = container->type == NODE_OBJECT ? layout->style.padding : "";
    Spot spot = splices_spot_at(splices, &layout->style, container, offset);
    spot.column += strlen(",");
    Text text = {0};
    for (size_t i = 0; i < children->count; i++) {
        const NewChild *child = &children->items[i];
        if (appends_on_own_lines(layout)) {
            add_child_on_new_line(&text, layout, layout->line_break, child);
        } else if (layout->last_kept || i > 0) {
            add_next_child(splices, &text, layout, spot, child);
        } else {
            text_add(&text, padding);
            add_child(&text, layout, spot, child);
        }
        if (i + 1 < children->count || layout->has_trailing_comma) {
            text_add(&text, ",");
        }
    }
    if (!container->first && offset == closing_bracket(container)) {
        text_add(&text, padding);
    }
    insert_text(splices, container->source, offset, arena_take_text(&splices->arena, &text));
}

/* Whether an empty container is to be written anew with these children, a line to each. */
static bool opens_up(const Layout *layout, const NewChildren *children)
{
    const Node *container = layout->container;
    if (container->first || layout->line_break || !layout->style.has_lines ||
        has_comment_of_its_own(container)) {
        return false;
    }
    if (!container->parent || (layout->style.spreads_objects && container->type == NODE_OBJECT)) {
        return true;
    }
    const bool may_be_collection = container->type == NODE_LIST || !container->parent->parent;
    return may_be_collection && children->items[0].json[0] == '{';
}

/* The line ending and the indentation that give a container's closing bracket a line of its own. */
static const char *break_before_closing(Arena *arena, const Layout *layout)
{
    const Node *container = layout->container;
    const char *indent = spacing_indent(arena, container->source, container->start);
    return arena_format(arena, "%s%s", layout->style.line_ending, indent);
}

static void open_up(Splices *splices, const Layout *layout, const NewChildren *children)
{
    const Node *container = layout->container;
    const Style *style = &layout->style;
    const char *closing_break = break_before_closing(&splices->arena, layout);
    const char *line_break = arena_format(&splices->arena, "%s%s", closing_break, style->step);
    Text text = {0};
    for (size_t i = 0; i < children->count; i++) {
        add_child_on_new_line(&text, layout, line_break, &children->items[i]);
        text_add(&text, i + 1 < children->count || style->has_trailing_commas ? "," : "");
    }
    text_add(&text, closing_break);
    splice_bytes(splices, container->source, after_opening_bracket(container),
                 closing_bracket(container), arena_take_text(&splices->arena, &text));
}

/* Whether a list of one object, all on one line, now gives a line to it and to each new one. */
static bool outgrows_its_line(const Layout *layout, const NewChildren *children)
{
    const Node *list = layout->container;
    if (list->type != NODE_LIST || list->count != 1 || !layout->last_kept || children->count == 0) {
        return false;
    }
    const bool has_comments = has_comment(list->source, list->start, list->first->start) ||
                              has_comment(list->source, list->first->end, list->end);
    return layout->style.has_lines && style_is_collection(list) && !has_comments &&
           !spacing_spans_lines(list->source, list->start, list->end);
}

/* The old item's own bytes are not touched, since other splices may lie in them. */
static void spread_list(Splices *splices, const Layout *layout, const NewChildren *children)
{
    Arena *arena = &splices->arena;
    const Node *list = layout->container;
    const Style *style = &layout->style;
    const char *closing_break = break_before_closing(arena, layout);
    const char *line_break = arena_format(arena, "%s%s", closing_break, style->step);
    Text before = {0};
    Text after = {0};
    for (size_t i = 0; i < children->count; i++) {
        const NewChild *child = &children->items[i];
        if (child->goes_last || child->previous) {
            text_add(&after, ",");
            add_child_on_new_line(&after, layout, line_break, child);
        } else {
            add_child_on_new_line(&before, layout, line_break, child);
            text_add(&before, ",");
        }
    }
    text_add(&before, line_break);
    text_add(&after, style->has_trailing_commas ? "," : "");
    text_add(&after, closing_break);
    splice_bytes(splices, list->source, after_opening_bracket(list), list->first->start,
                 arena_take_text(arena, &before));
    splice_bytes(splices, list->source, list->first->end, closing_bracket(list),
                 arena_take_text(arena, &after));
}

/* The last child that stays needs a comma if new ones follow it. If it now ends the container, it
 * may keep one only where the container had a trailing comma. */
static void settle_last_comma(Splices *splices, const Layout *layout, size_t appended_count)
{
    const Node *last = layout->last_kept;
    if (!last) {
        return;
    }
    const uint32_t comma = spacing_comma_after(last);
    if (comma == NO_COMMA && appended_count > 0) {
        insert_text(splices, last->source, last->end, ",");
    } else if (comma != NO_COMMA && appended_count == 0 && !layout->has_trailing_comma) {
        delete_bytes(splices, last->source, comma, comma + 1);
    }
}

static void cut_removed_children(Splices *splices, const Layout *layout)
{
    const Node *previous = NULL;
    for (const Node *child = layout->container->first; child; child = child->next) {
        if (is_removed(splices, child)) {
            cut_child(splices, layout, child, previous);
        }
        previous = child;
    }
}

void splice_children(Splices *splices, const ContainerEdit *edit)
{
    const Node *container = edit->container;
    const Layout layout = read_layout(splices, container);
    if (!layout.last_kept && edit->added.count == 0 && !has_comment_of_its_own(container)) {
        delete_bytes(splices, container->source, after_opening_bracket(container),
                     closing_bracket(container));
        return;
    }
    if (opens_up(&layout, &edit->added)) {
        open_up(splices, &layout, &edit->added);
        return;
    }
    if (outgrows_its_line(&layout, &edit->added)) {
        spread_list(splices, &layout, &edit->added);
        return;
    }

    NewChildren appended = {0};
    for (size_t i = 0; i < edit->added.count; i++) {
        const NewChild *child = &edit->added.items[i];
        if (child->goes_last || child->previous == layout.last_kept) {
            ARRAY_PUSH(appended, *child);
        } else {
            insert_child(splices, &layout, child);
        }
    }
    cut_removed_children(splices, &layout);
    settle_last_comma(splices, &layout, appended.count);
    if (appended.count > 0) {
        append_children(splices, &layout, &appended);
    }
    free(appended.items);
}
