/* What each file of a scene says at one place, before merging made one value of it. */
#ifndef EDIT_LAYERS_H
#define EDIT_LAYERS_H

#include "scene/role.h"

/* One file's node. A pointer to a layer stands for it and all that lie under it; null is none. */
typedef struct Layer {
    const Node *node;
    const struct Layer *under; /* From an earlier file. */
} Layer;

const Layer *layer_push(Arena *arena, const Layer *under, const Node *node);
const Node *layer_bottom(const Layer *top);

/* A key or an item of a container, across the container's layers. */
typedef struct Child {
    const Layer *top;
    size_t index;
    bool is_gone; /* An item that a later file removes. */
} Child;

/* Zeroed is empty. */
typedef struct Children {
    ARRAY(Child *) list; /* In the order that merging gives them. */
    Map by_name;
} Children;

/* Pairs the children of the layers as merging does. `role` is the container's. */
Children children_gather(Arena *arena, const Layer *top, Role role);
Child *children_find_key(const Children *children, Role role, const char *key);
Child *children_find_item(const Children *children, const char *name);
void children_release(Children *children);

#endif
