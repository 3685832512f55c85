#include "syntax/splice.h"

#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct NewChild {
    const char *key, *json;
    bool goes_last;
    const Node *previous; /* If it does not go last; null at the start. */
} NewChild;

/* The children that one container gains or loses. Commas depend on all of them together. */
typedef struct Reshaping {
    const Node *container;
    ARRAY(NewChild) added;
} Reshaping;

static void add_splice(Splices *splices, const Source *source, uint32_t from, uint32_t to,
                       const char *text)
{
    const Splice splice = {
        .source = source, .from = from, .to = to, .text = text, .turn = splices->list.count};
    ARRAY_PUSH(splices->list, splice);
}

static Reshaping *reshaping_of(Splices *splices, const Node *container)
{
    Reshaping *reshaping = map_get(&splices->by_container, HASH_VALUE(0, container));
    if (!reshaping) {
        reshaping = ARENA_NEW(&splices->arena, Reshaping, 1);
        reshaping->container = container;
        map_put(&splices->by_container, HASH_VALUE(0, container), reshaping);
        ARRAY_PUSH(splices->reshapings, reshaping);
    }
    return reshaping;
}

void splice_replace(Splices *splices, const Node *node, const char *json)
{
    add_splice(splices, node->source, node->start, node->end, json);
}

void splice_remove(Splices *splices, const Node *node)
{
    reshaping_of(splices, node->parent);
    map_put(&splices->removed, HASH_VALUE(0, node), node);
}

void splice_append(Splices *splices, const Node *container, const char *key, const char *json)
{
    Reshaping *reshaping = reshaping_of(splices, container);
    ARRAY_PUSH(reshaping->added, (NewChild){.key = key, .json = json, .goes_last = true});
}

void splice_insert(Splices *splices, const Node *list, const Node *previous, const char *json)
{
    Reshaping *reshaping = reshaping_of(splices, list);
    ARRAY_PUSH(reshaping->added, (NewChild){.json = json, .previous = previous});
}

static bool is_removed(const Splices *splices, const Node *node)
{
    return map_get(&splices->removed, HASH_VALUE(0, node)) != NULL;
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

/* These look backward from inside a container, so its opening bracket stops them. */
static uint32_t before_spaces(const Source *source, uint32_t offset)
{
    while (is_space(source->text[offset - 1])) {
        offset--;
    }
    return offset;
}

static bool starts_line(const Source *source, uint32_t offset)
{
    return is_line_ending(source->text[before_spaces(source, offset) - 1]);
}

/* Where the line before ends, for an offset that starts a line. */
static uint32_t previous_line_end(const Source *source, uint32_t offset)
{
    const uint32_t last = before_spaces(source, offset) - 1;
    const bool is_pair = source->text[last] == '\n' && source->text[last - 1] == '\r';
    return is_pair ? last - 1 : last;
}

static uint32_t child_start(const Node *child)
{
    return child->key ? child->key_start : child->start;
}

/* The offset of the comma after a child, or 0 if it has none. */
static uint32_t comma_after(const Node *child)
{
    const uint32_t next = json_skip_blank(child->source, child->end);
    return child->source->text[next] == ',' ? next : 0;
}

/* How a container sets its children apart. */
typedef struct Layout {
    const Node *last_kept;  /* Null if no child stays. */
    const char *line_break; /* With the children's indentation; null if they share a line. */
    const char *colon;
    bool closes_on_own_line;
    bool trailing_comma;
} Layout;

static const char *line_break_before(Arena *arena, const Source *source, uint32_t offset)
{
    const uint32_t start = previous_line_end(source, offset);
    return arena_copy(arena, source->text + start, offset - start);
}

static Layout read_layout(Splices *splices, const Node *container)
{
    const Source *source = container->source;
    const Node *last = container->last;
    const Node *last_on_own_line = NULL;
    Layout layout = {.colon = last && source->text[last->start - 1] == ':' ? ":" : ": ",
                     .closes_on_own_line = starts_line(source, container->end - 1),
                     .trailing_comma = last && comma_after(last)};
    for (const Node *child = container->first; child; child = child->next) {
        if (starts_line(source, child_start(child))) {
            last_on_own_line = child;
        }
        if (!is_removed(splices, child)) {
            layout.last_kept = child;
        }
    }
    Arena *arena = &splices->arena;
    if (last_on_own_line) {
        layout.line_break = line_break_before(arena, source, child_start(last_on_own_line));
    } else if (!last && layout.closes_on_own_line) {
        layout.line_break =
            arena_format(arena, "%s  ", line_break_before(arena, source, container->end - 1));
    }
    return layout;
}

/* Takes out a child and its comma, and its line if nothing else is on it. Comments stay. */
static void cut_child(Splices *splices, const Node *child, const Layout *layout)
{
    const Source *source = child->source;
    const uint32_t comma = comma_after(child);
    uint32_t from = child_start(child);
    uint32_t to = child->end;
    if (comma == after_spaces(source, to)) {
        to = comma + 1;
    } else if (comma) {
        add_splice(splices, source, comma, comma + 1, "");
    }
    const bool ends_line = is_line_ending(source->text[after_spaces(source, to)]);
    const bool precedes_kept = layout->last_kept && child->start < layout->last_kept->start;
    if (starts_line(source, from) && ends_line) {
        from = previous_line_end(source, from);
        to = after_spaces(source, to);
    } else if (starts_line(source, from) || (precedes_kept && !ends_line)) {
        to = after_spaces(source, to);
    } else {
        from = before_spaces(source, from);
    }
    add_splice(splices, source, from, to, "");
}

static void insert_child(Splices *splices, const Node *list, const Layout *layout,
                         const NewChild *child)
{
    const Source *source = list->source;
    uint32_t at = child->previous ? comma_after(child->previous) + 1 : list->start + 1;
    const char *text = NULL;
    if (layout->line_break) {
        if (strncmp(source->text + after_spaces(source, at), "//", 2) == 0) {
            at = source_line_end(source, at); /* The comment stays with what it was beside. */
        }
        text = arena_format(&splices->arena, "%s%s,", layout->line_break, child->json);
    } else {
        text = arena_format(&splices->arena, child->previous ? " %s," : "%s, ", child->json);
    }
    add_splice(splices, source, at, at, text);
}

static void append_children(Splices *splices, const Node *container, const Layout *layout,
                            const NewChild *children, size_t count)
{
    const Source *source = container->source;
    const uint32_t close = container->end - 1;
    const bool own_lines = layout->line_break && layout->closes_on_own_line;
    /* On lines of their own, they go after any comments, just above the closing line. */
    uint32_t at = container->start + 1;
    if (own_lines) {
        at = previous_line_end(source, close);
    } else if (layout->last_kept) {
        const uint32_t comma = comma_after(layout->last_kept);
        at = comma ? comma + 1 : layout->last_kept->end;
    }
    Text text = {0};
    for (size_t i = 0; i < count; i++) {
        const bool opens_list = !i && !layout->last_kept && container->type == NODE_LIST;
        if (own_lines) {
            text_add(&text, layout->line_break);
        } else if (!opens_list) {
            text_add(&text, " ");
        }
        if (children[i].key) {
            text_add_json(&text, children[i].key);
            text_add(&text, layout->colon);
        }
        text_add(&text, children[i].json);
        text_add(&text, i + 1 < count || layout->trailing_comma ? "," : "");
    }
    const bool fills_empty_object = !container->first && container->type == NODE_OBJECT;
    text_add(&text, fills_empty_object && at == close ? " " : "");
    add_splice(splices, source, at, at, arena_take_text(&splices->arena, &text));
}

static void reshape(Splices *splices, const Reshaping *reshaping)
{
    const Node *container = reshaping->container;
    const Layout layout = read_layout(splices, container);
    ARRAY(NewChild) appended = {0};
    for (size_t i = 0; i < reshaping->added.count; i++) {
        const NewChild *child = &reshaping->added.items[i];
        if (child->goes_last || child->previous == layout.last_kept) {
            ARRAY_PUSH(appended, *child);
        } else {
            insert_child(splices, container, &layout, child);
        }
    }
    for (const Node *child = container->first; child; child = child->next) {
        if (is_removed(splices, child)) {
            cut_child(splices, child, &layout);
        }
    }
    const Node *last = layout.last_kept;
    const uint32_t comma = last ? comma_after(last) : 0;
    if (last && !comma && appended.count) {
        add_splice(splices, container->source, last->end, last->end, ",");
    } else if (comma && !appended.count && !layout.trailing_comma) {
        add_splice(splices, container->source, comma, comma + 1, "");
    }
    if (appended.count) {
        append_children(splices, container, &layout, appended.items, appended.count);
    }
    free(appended.items);
}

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
    return a->turn < b->turn ? -1 : 1;
}

static Text apply_to_file(const Splice *list, size_t count)
{
    const Source *source = list[0].source;
    Text text = {0};
    uint32_t done = 0;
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
    for (size_t i = 0; i < splices->reshapings.count; i++) {
        reshape(splices, splices->reshapings.items[i]);
    }
    Splice *list = splices->list.items;
    const size_t count = splices->list.count;
    if (count) {
        qsort(list, count, sizeof *list, compare_splices);
    }
    size_t first = 0;
    for (size_t end = 1; end <= count; end++) {
        if (end == count || list[end].source != list[first].source) {
            Text text = apply_to_file(list + first, end - first);
            take(context, list[first].source, &text);
            first = end;
        }
    }
}

void splices_release(Splices *splices)
{
    for (size_t i = 0; i < splices->reshapings.count; i++) {
        free(splices->reshapings.items[i]->added.items);
    }
    free(splices->reshapings.items);
    free(splices->list.items);
    map_release(&splices->by_container);
    map_release(&splices->removed);
    arena_release(&splices->arena);
}
