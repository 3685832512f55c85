/* Replacing a value is one splice, known at once. Adding or removing a child is not: which commas
 * are needed depends on all the changes to its container. So those are gathered by container, and
 * become splices only when they are applied. */
#include "syntax/splice.h"

#include "syntax/json.h"
#include "syntax/spacing.h"
#include "syntax/splice_children.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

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

Style splices_style_at(Splices *splices, const Node *container)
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

/* A file of one line may be long, and has no use for a column. */
Spot splices_spot_at(Splices *splices, const Style *style, const Node *container, uint32_t offset)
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
        const Style style = splices_style_at(splices, node->parent);
        Text laid_out = {0};
        style_add_json(&laid_out, &style,
                       splices_spot_at(splices, &style, node->parent, node->start), json);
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

void splice_append_override(Splices *splices, const Node *object, const char *key, const char *json)
{
    const NewChild child = {.key = key, .json = json, .goes_last = true, .is_override = true};
    ContainerEdit *edit = edit_container(splices, object);
    ARRAY_PUSH(edit->added, child);
}

void splice_insert(Splices *splices, const Node *container, const Node *previous, const char *key,
                   const char *json)
{
    ContainerEdit *edit = edit_container(splices, container);
    ARRAY_PUSH(edit->added, (NewChild){.key = key, .json = json, .previous = previous});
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
        splice_children(splices, splices->container_edits.items[i]);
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
