/* Replacing a value is one splice, known at once. Adding or removing a child is not: which commas
 * are needed depends on all the changes to its container. So those are gathered by container, and
 * become splices only when they are applied. */
#include "syntax/splice.h"

#include "syntax/json.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { NO_COMMA = 0 }; /* As an offset: no file starts with one. */

typedef struct NewChild {
    const char *key; /* Null in a list. */
    const char *json;
    bool goes_last;
    const Node *previous; /* If it does not go last, the item that it follows; null for none. */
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
    const char *colon;      /* With the space after it, if it has one. */
    bool closes_on_own_line;
    bool has_trailing_comma;
} Layout;

static void replace_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to,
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
    replace_bytes(splices, source, offset, offset, text);
}

static void delete_bytes(Splices *splices, const Source *source, uint32_t from, uint32_t to)
{
    replace_bytes(splices, source, from, to, "");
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

void splice_replace(Splices *splices, const Node *node, const char *json)
{
    replace_bytes(splices, node->source, node->start, node->end, json);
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

void splice_insert(Splices *splices, const Node *list, const Node *previous, const char *json)
{
    ContainerEdit *edit = edit_container(splices, list);
    ARRAY_PUSH(edit->added, (NewChild){.json = json, .previous = previous});
}

static bool is_removed(const Splices *splices, const Node *node)
{
    return map_get(&splices->removed, hash_pointer(node)) != NULL;
}

static bool is_space(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_line_ending(char c)
{
    return c == '\n' || c == '\r';
}

static uint32_t after_spaces(const Source *source, uint32_t offset)
{
    while (is_space(source->text[offset])) {
        offset++;
    }
    return offset;
}

/* This and the next few look backward from inside a container, so its bracket stops them. */
static uint32_t before_spaces(const Source *source, uint32_t offset)
{
    while (is_space(source->text[offset - 1])) {
        offset--;
    }
    return offset;
}

/* Whether only spaces come before the offset on its line. */
static bool starts_line(const Source *source, uint32_t offset)
{
    return is_line_ending(source->text[before_spaces(source, offset) - 1]);
}

/* Whether only spaces come after it. */
static bool ends_line(const Source *source, uint32_t offset)
{
    return is_line_ending(source->text[after_spaces(source, offset)]);
}

/* Where the line before ends, for an offset that starts a line. */
static uint32_t previous_line_end(const Source *source, uint32_t offset)
{
    const uint32_t last = before_spaces(source, offset) - 1;
    const bool is_crlf = source->text[last] == '\n' && source->text[last - 1] == '\r';
    return is_crlf ? last - 1 : last;
}

/* The line ending and the indentation before an offset that starts a line. */
static const char *line_break_before(Arena *arena, const Source *source, uint32_t offset)
{
    const uint32_t start = previous_line_end(source, offset);
    return arena_copy(arena, source->text + start, offset - start);
}

static uint32_t child_start(const Node *child)
{
    return child->key ? child->key_start : child->start;
}

static uint32_t after_opening_bracket(const Node *container)
{
    return container->start + 1;
}

static uint32_t closing_bracket(const Node *container)
{
    return container->end - 1;
}

/* Its offset, or NO_COMMA. Comments and line breaks may come between. */
static uint32_t comma_after(const Node *child)
{
    const uint32_t next = json_skip_blank(child->source, child->end);
    return child->source->text[next] == ',' ? next : NO_COMMA;
}

/* That of the last child that starts a line. An empty container that spans lines indents a step
 * more than its closing bracket. Null if everything is on one line. */
static const char *find_line_break(Arena *arena, const Node *container)
{
    const Source *source = container->source;
    const Node *model = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        if (starts_line(source, child_start(child))) {
            model = child;
        }
    }
    if (model) {
        return line_break_before(arena, source, child_start(model));
    }
    const uint32_t close = closing_bracket(container);
    if (!container->first && starts_line(source, close)) {
        return arena_format(arena, "%s  ", line_break_before(arena, source, close));
    }
    return NULL;
}

static Layout read_layout(Splices *splices, const Node *container)
{
    const Source *source = container->source;
    const Node *last = container->last;
    const bool has_tight_colon = last && source->text[last->start - 1] == ':';
    Layout layout = {
        .container = container,
        .line_break = find_line_break(&splices->arena, container),
        .colon = has_tight_colon ? ":" : ": ",
        .closes_on_own_line = starts_line(source, closing_bracket(container)),
        .has_trailing_comma = last && comma_after(last) != NO_COMMA,
    };
    for (const Node *child = container->first; child; child = child->next) {
        if (!is_removed(splices, child)) {
            layout.last_kept = child;
        }
    }
    return layout;
}

/* Takes out a child and its comma, and its line if nothing else is on it. Comments stay. */
static void cut_child(Splices *splices, const Layout *layout, const Node *child)
{
    const Source *source = child->source;
    const uint32_t from = child_start(child);
    const uint32_t comma = comma_after(child);
    uint32_t to = child->end;
    if (comma == after_spaces(source, to)) {
        to = comma + 1;
    } else if (comma != NO_COMMA) {
        delete_bytes(splices, source, comma, comma + 1); /* It lies beyond a comment or a line. */
    }

    const bool is_first_on_line = starts_line(source, from);
    const bool is_last_on_line = ends_line(source, to);
    const bool precedes_kept = layout->last_kept && child->start < layout->last_kept->start;
    if (is_first_on_line && is_last_on_line) {
        delete_bytes(splices, source, previous_line_end(source, from), after_spaces(source, to));
    } else if (is_first_on_line || (precedes_kept && !is_last_on_line)) {
        /* What follows moves into its place. */
        delete_bytes(splices, source, from, after_spaces(source, to));
    } else {
        delete_bytes(splices, source, before_spaces(source, from), to);
    }
}

/* Adds an item that some kept one will follow, so it brings its own comma. */
static void insert_item(Splices *splices, const Layout *layout, const NewChild *item)
{
    const Source *source = layout->container->source;
    Arena *arena = &splices->arena;
    uint32_t offset = after_opening_bracket(layout->container);
    if (item->previous) {
        offset = comma_after(item->previous) + 1;
    }
    const char *text = NULL;
    if (layout->line_break) {
        if (string_starts_with(source->text + after_spaces(source, offset), "//")) {
            offset = source_line_end(source, offset); /* It stays with what it was beside. */
        }
        text = arena_format(arena, "%s%s,", layout->line_break, item->json);
    } else if (item->previous) {
        text = arena_format(arena, " %s,", item->json);
    } else {
        text = arena_format(arena, "%s, ", item->json);
    }
    insert_text(splices, source, offset, text);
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
        return previous_line_end(container->source, closing_bracket(container));
    }
    if (!layout->last_kept) {
        return after_opening_bracket(container);
    }
    const uint32_t comma = comma_after(layout->last_kept);
    return comma == NO_COMMA ? layout->last_kept->end : comma + 1;
}

/* On one line, a list is written as [1, 2] and an object as { "a": 1 }. */
static void append_children(Splices *splices, const Layout *layout, const NewChildren *children)
{
    const Node *container = layout->container;
    Text text = {0};
    for (size_t i = 0; i < children->count; i++) {
        const NewChild *child = &children->items[i];
        const bool opens_list = container->type == NODE_LIST && !layout->last_kept && i == 0;
        if (appends_on_own_lines(layout)) {
            text_add(&text, layout->line_break);
        } else if (!opens_list) {
            text_add(&text, " ");
        }
        if (child->key) {
            text_add_json(&text, child->key);
            text_add(&text, layout->colon);
        }
        text_add(&text, child->json);
        if (i + 1 < children->count || layout->has_trailing_comma) {
            text_add(&text, ",");
        }
    }
    const uint32_t offset = offset_to_append_at(layout);
    const bool was_empty_object = container->type == NODE_OBJECT && !container->first;
    if (was_empty_object && offset == closing_bracket(container)) {
        text_add(&text, " ");
    }
    insert_text(splices, container->source, offset, arena_take_text(&splices->arena, &text));
}

/* The last child that stays needs a comma if new ones follow it. If it now ends the container, it
 * may keep one only where the container had a trailing comma. */
static void settle_last_comma(Splices *splices, const Layout *layout, size_t appended_count)
{
    const Node *last = layout->last_kept;
    if (!last) {
        return;
    }
    const uint32_t comma = comma_after(last);
    if (comma == NO_COMMA && appended_count > 0) {
        insert_text(splices, last->source, last->end, ",");
    } else if (comma != NO_COMMA && appended_count == 0 && !layout->has_trailing_comma) {
        delete_bytes(splices, last->source, comma, comma + 1);
    }
}

static void splice_container(Splices *splices, const ContainerEdit *edit)
{
    const Layout layout = read_layout(splices, edit->container);
    NewChildren appended = {0};
    for (size_t i = 0; i < edit->added.count; i++) {
        const NewChild *child = &edit->added.items[i];
        if (child->goes_last || child->previous == layout.last_kept) {
            ARRAY_PUSH(appended, *child);
        } else {
            insert_item(splices, &layout, child);
        }
    }
    for (const Node *child = edit->container->first; child; child = child->next) {
        if (is_removed(splices, child)) {
            cut_child(splices, &layout, child);
        }
    }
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
    arena_release(&splices->arena);
}
