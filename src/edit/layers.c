#include "edit/layers.h"

#include "scene/merge.h"

#include <assert.h>
#include <stdlib.h>

const Layer *layer_push(Arena *arena, const Layer *under, const Node *node)
{
    Layer *layer = ARENA_NEW(arena, Layer, 1);
    *layer = (Layer){.node = node, .under = under};
    return layer;
}

const Layer *layer_bottom(const Layer *top)
{
    const Layer *layer = top;
    while (layer->under) {
        layer = layer->under;
    }
    return layer;
}

const Layer *layers_take(Arena *arena, const Layer *top, size_t count)
{
    assert(count > 0);
    Layer *copies = ARENA_NEW(arena, Layer, count);
    const Layer *layer = top;
    for (size_t i = 0; i < count; i++) {
        const bool is_last = i + 1 == count;
        copies[i] = (Layer){.node = layer->node, .under = is_last ? NULL : &copies[i + 1]};
        layer = layer->under;
    }
    return copies;
}

static uint64_t hash_key(const Children *children, const char *key)
{
    return role_key_hash(children->role, 0, key);
}

static uint64_t hash_item_name(const char *name)
{
    return hash_string(0, name);
}

Child *children_find_key(const Children *children, const char *key)
{
    return map_get(&children->by_name, hash_key(children, key));
}

Child *children_find_item(const Children *children, const char *name)
{
    Child *child = map_get(&children->by_name, hash_item_name(name));
    return child && !child->is_gone ? child : NULL;
}

/* The child from an earlier file that the node is laid over, or null. A name that one file gives
 * twice makes two children. */
static Child *find_earlier(const Children *children, const Node *node)
{
    const char *name = node_name(node);
    if (!name) {
        return NULL;
    }
    Child *child =
        node->key ? children_find_key(children, name) : children_find_item(children, name);
    return child && child->top->node->source != node->source ? child : NULL;
}

static void add_child(Arena *arena, Children *children, const Node *node)
{
    Child *child = ARENA_NEW(arena, Child, 1);
    child->top = layer_push(arena, NULL, node);
    child->index = ARRAY_PUSH(children->list, child);
    const char *name = node_name(node);
    if (name) {
        const uint64_t hash = node->key ? hash_key(children, name) : hash_item_name(name);
        map_put(&children->by_name, hash, child);
    }
}

static void add_children_of(Arena *arena, Children *children, const Node *container)
{
    for (const Node *node = container->first; node; node = node->next) {
        Child *earlier = find_earlier(children, node);
        if (!earlier) {
            add_child(arena, children, node);
        } else if (merge_asks_removal(node)) {
            earlier->is_gone = true;
        } else {
            earlier->top = layer_push(arena, earlier->top, node);
        }
    }
}

Children children_gather(Arena *arena, const Layer *top, Role role)
{
    /* Merging starts from the earliest file, which is the bottom layer. */
    const Layer *reversed = NULL;
    for (const Layer *layer = top; layer; layer = layer->under) {
        reversed = layer_push(arena, reversed, layer->node);
    }
    Children children = {.role = role};
    for (const Layer *layer = reversed; layer; layer = layer->under) {
        add_children_of(arena, &children, layer->node);
    }
    return children;
}

void children_release(Children *children)
{
    free(children->list.items);
    map_release(&children->by_name);
}
