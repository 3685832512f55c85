/* Replacing a value is one splice, known at once. Adding or removing a child is not: which commas
 * are needed depends on all the changes to its container. So those are gathered by container, and
 * become splices only when they are applied. */
#include "syntax/splice.h"

#include "syntax/json.h"
#include "syntax/spacing.h"
#include "syntax/style.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FARTHEST_HANGING_COLUMN = 40 }; /* A broken line lines up with a first child up to here. */

typedef struct NewChild {
    const char *key; /* Null in a list. */
    const char *json;
    bool goes_last;
    const Node *previous; /* If it does not go last, the child that it follows; null for none. */
} NewChild;

typedef ARRAY(NewChild) NewChildren;

/* One container that gains or loses children. Those that it loses are in the set of removed. */
typedef struct ContainerEdit {
    const Node *container;
    NewChildren added;
} ContainerEdit;

/* How a container is written, which its new children imitate. */
typedef struct Layout {
    const Node *container;
    const Node *last_kept;  /* The last child that stays; null if none does. */
    const char *line_break; /* With the children's indentation; null if they share a line. */
    Style style;
    bool closes_on_own_line;
    bool has_trailing_comma;
} Layout;

void splice_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to,
                  const char *text)
{
    assert(from <= to && to <= source->size);
    const Splice splice = {
        .source = source,
        .from = from,
        .to = to,
        .text = text,
        .sequence = splices->list.count,
    };
    ARRAY_PUSH(splices->list, splice);
}

static void insert_text(Splices *splices, const Source *source, uint32_t offset, const char *text)
{
    splice_bytes(splices, source, offset, offset, text);
}

static void delete_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to)
{
    splice_bytes(splices, source, from, to, "");
}

/* Starts one, if the container has none yet. */
static ContainerEdit *edit_container(Splices *splices, const Node *container)
{
    assert(node_is_container(container));
    const uint64_t key = hash_pointer(container);
    ContainerEdit *edit = map_get(&splices->edits_by_container, key);
    if (!edit) {
        edit = ARENA_NEW(&splices->arena, ContainerEdit, 1);
        edit->container = container;
        map_put(&splices->edits_by_container, key, edit);
        ARRAY_PUSH(splices->container_edits, edit);
    }
    return edit;
}

static Style style_at(Splices *splices, const Node *container)
{
    const uint64_t key = hash_pointer(container);
    Style *style = map_get(&splices->styles, key);
    if (style) {
        return *style;
    }
    const Node *root = container;
    while (root->parent) {
        root = root->parent;
    }
    const uint64_t file_key = hash_pointer(root->source);
    Style *of_file = map_get(&splices->styles, file_key);
    if (!of_file) {
        of_file = ARENA_NEW(&splices->arena, Style, 1);
        *of_file = style_of_file(&splices->arena, root);
        map_put(&splices->styles, file_key, of_file);
    }
    style = ARENA_NEW(&splices->arena, Style, 1);
    *style = style_inside(*of_file, container);
    map_put(&splices->styles, key, style);
    return *style;
}

/* A file of one line may be long, and has no use for this. */
static Spot spot_at(Splices *splices, const Style *style, const Node *container, uint32_t offset)
{
    Spot spot = {.indent = "", .is_in_root = !container->parent};
    if (style->has_lines) {
        spot.indent = spacing_indent(&splices->arena, container->source, offset);
        spot.column = source_column(container->source, offset) - 1;
    }
    return spot;
}

void splice_replace(Splices *splices, const Node *node, const char *json)
{
    const char *text = json;
    if (json[0] == '{' || json[0] == '[') {
        const Style style = style_at(splices, node->parent);
        Text laid_out = {0};
        style_add_json(&laid_out, &style, spot_at(splices, &style, node->parent, node->start),
                       json);
        text = arena_take_text(&splices->arena, &laid_out);
    }
    splice_bytes(splices, node->source, node->start, node->end, text);
}

void splice_replace_key(Splices *splices, const Node *member, const char *key)
{
    Text quoted = {0};
    text_add_json(&quoted, key);
    const char *text = member->source->text;
    const char *end = json_string_end(text + member->key_start);
    splice_bytes(splices, member->source, member->key_start, (uint32_t)(end - text),
                 arena_take_text(&splices->arena, &quoted));
}

void splice_remove(Splices *splices, const Node *node)
{
    edit_container(splices, node->parent);
    map_put(&splices->removed, hash_pointer(node), node);
}

void splice_append(Splices *splices, const Node *container, const char *key, const char *json)
{
    ContainerEdit *edit = edit_container(splices, container);
    ARRAY_PUSH(edit->added, (NewChild){.key = key, .json = json, .goes_last = true});
}

void splice_insert(Splices *splices, const Node *container, const Node *previous, const char *key,
                   const char *json)
{
    ContainerEdit *edit = edit_container(splices, container);
    ARRAY_PUSH(edit->added, (NewChild){.key = key, .json = json, .previous = previous});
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
    const Style style = style_at(splices, container);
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
    const Spot spot = spot_at(splices, &layout->style, container, offset);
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
    Spot spot = spot_at(splices, &layout->style, container, offset);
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

static void open_up(Splices *splices, const Layout *layout, const NewChildren *children)
{
    const Node *container = layout->container;
    const Style *style = &layout->style;
    const char *indent = spacing_indent(&splices->arena, container->source, container->start);
    const char *closing_break = arena_format(&splices->arena, "%s%s", style->line_ending, indent);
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

static void splice_container(Splices *splices, const ContainerEdit *edit)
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

/* By file, and then from the start of the file to its end. */
static int compare_splices(const void *left, const void *right)
{
    const Splice *a = left;
    const Splice *b = right;
    if (a->source != b->source) {
        return a->source->order < b->source->order ? -1 : 1;
    }
    if (a->from != b->from) {
        return a->from < b->from ? -1 : 1;
    }
    if (a->to != b->to) {
        return a->to < b->to ? -1 : 1;
    }
    return a->sequence < b->sequence ? -1 : 1;
}

/* The splices are sorted, and all of one source. */
static Text apply_to_source(const Splice *list, size_t count)
{
    const Source *source = list[0].source;
    Text text = {0};
    uint32_t done = 0; /* The bytes before this have been copied or replaced. */
    for (size_t i = 0; i < count; i++) {
        /* Two removed neighbours may both claim the spaces between them. */
        if (list[i].from > done) {
            text_add_bytes(&text, source->text + done, list[i].from - done);
        }
        text_add(&text, list[i].text);
        done = MAX(done, list[i].to);
    }
    text_add_bytes(&text, source->text + done, source->size - done);
    return text;
}

void splices_apply(Splices *splices, TakeText take, void *context)
{
    for (size_t i = 0; i < splices->container_edits.count; i++) {
        splice_container(splices, splices->container_edits.items[i]);
    }
    Splice *list = splices->list.items;
    const size_t count = splices->list.count;
    if (count == 0) {
        return;
    }
    qsort(list, count, sizeof *list, compare_splices);
    size_t first = 0;
    for (size_t end = 1; end <= count; end++) {
        if (end == count || list[end].source != list[first].source) {
            Text text = apply_to_source(list + first, end - first);
            take(context, list[first].source, &text);
            first = end;
        }
    }
}

void splices_release(Splices *splices)
{
    for (size_t i = 0; i < splices->container_edits.count; i++) {
        free(splices->container_edits.items[i]->added.items);
    }
    free(splices->container_edits.items);
    free(splices->list.items);
    map_release(&splices->edits_by_container);
    map_release(&splices->removed);
    map_release(&splices->styles);
    arena_release(&splices->arena);
}
