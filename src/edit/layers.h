/* What each file of a scene says at one place, before merging made one value of it.
 *
 * If hall.json includes rig.json and both give camera.fov, that place has two layers: the node in
 * hall.json, which wins, and under it the node in rig.json. */
#ifndef EDIT_LAYERS_H
#define EDIT_LAYERS_H

#include "scene/role.h"

/* One file's node. A pointer to a layer stands for it and all that lie under it; null is none. */
typedef struct Layer {
    const Node *node;
    const struct Layer *under; /* From an earlier file. */
} Layer;

const Layer *layer_push(Arena *arena, const Layer *under, const Node *node); /* The new top. */
const Layer *layer_bottom(const Layer *top);
/* A copy of the top `count` layers, at least one, with nothing under them. */
const Layer *layers_take(Arena *arena, const Layer *top, size_t count);

/* A key or an item of a container, across the container's layers. */
typedef struct Child {
    const Layer *top;
    size_t index; /* In the list of children. */
    bool is_gone; /* An item that a later file removes. */
} Child;

/* Zeroed is empty. */
typedef struct Children {
    Role role;           /* Of the container. */
    ARRAY(Child *) list; /* In the order that merging gives them. */
    Map by_name;
} Children;

/* Pairs the children of the layers as merging does. The layers are all objects, or all lists. */
Children children_gather(Arena *arena, const Layer *top, Role role);
/* Null if there is none. An item that is gone is not found. */
Child *children_find_key(const Children *children, const char *key);
Child *children_find_item(const Children *children, const char *name);
void children_release(Children *children);

#endif
