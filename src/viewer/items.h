/* The inspector's list: one item for each thing that a scene's text writes. A grid is one item, so
 * the list is as long as the text, however many entities that makes. */
#ifndef VIEWER_ITEMS_H
#define VIEWER_ITEMS_H

#include "scene/query.h"

typedef struct Item {
    const char *path;   /* A PATH, or an included file's name. */
    const Table *table; /* Null for a file. */
    const void *record; /* Resolved; null for an entity or a file. */
    const Node *node;   /* Null for a section that no file wrote. */
    const Placement *placement;
    const Light *light; /* The first copy. */
} Item;

/* Zeroed is empty. The items point into the scene. */
typedef struct Items {
    Arena arena;
    ARRAY(Item) all;
    ARRAY(const Item *) shown;
} Items;

void items_list(Items *items, const Scene *scene);
void items_filter(Items *items, const char *search); /* ASCII case does not matter. */
const Item *items_find(const Items *items, const char *path);
void items_release(Items *items);

#endif
