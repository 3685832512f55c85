#include "edit/layers.h"

#include "scene/merge.h"

#include <stdlib.h>

const Layer *layer_push(Arena *arena, const Layer *under, const Node *node)
{
    Layer *layer = ARENA_NEW(arena, Layer, 1);
    *layer = (Layer){.node = node, .under = under};
    return layer;
}

const Node *layer_bottom(const Layer *top)
{
    while (top->under) {
        top = top->under;
    }
    return top->node;
}

Child *children_find_key(const Children *children, Role role, const char *key)
{
    return map_get(&children->by_name, role_key_hash(role, 0, key));
}

Child *children_find_item(const Children *children, const char *name)
{
    Child *child = map_get(&children->by_name, hash_string(0, name));
    return child && !child->is_gone ? child : NULL;
}

static void add_child(Arena *arena, Children *children, const Node *node, Role role)
{
    const char *name = node->key ? node->key : node_item_name(node);
    Child *child = NULL;
    if (name) {
        child = node->key ? children_find_key(children, role, name)
                          : children_find_item(children, name);
    }
    const bool is_from_earlier_file = child && child->top->node->source != node->source;
    if (is_from_earlier_file && merge_asks_removal(node)) {
        child->is_gone = true;
        return;
    }
    if (!is_from_earlier_file) {
        child = ARENA_NEW(arena, Child, 1);
        child->index = ARRAY_PUSH(children->list, child);
    }
    if (name) {
        map_put(&children->by_name, node->key ? role_key_hash(role, 0, name) : hash_string(0, name),
                child);
    }
    child->top = layer_push(arena, child->top, node);
}

Children children_gather(Arena *arena, const Layer *top, Role role)
{
    const Layer *upside_down = NULL;
    for (; top; top = top->under) {
        upside_down = layer_push(arena, upside_down, top->node);
    }
    Children children = {0};
    for (const Layer *layer = upside_down; layer; layer = layer->under) {
        for (const Node *node = layer->node->first; node; node = node->next) {
            add_child(arena, &children, node, role);
        }
    }
    return children;
}

void children_release(Children *children)
{
    free(children->list.items);
    map_release(&children->by_name);
}
