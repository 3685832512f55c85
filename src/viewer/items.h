/* The inspector's list: one item for each thing that a scene's text writes. A grid is one item, so
 * the list is as long as the text, however many entities that makes. */
#ifndef VIEWER_ITEMS_H
#define VIEWER_ITEMS_H

#include "scene/query.h"

typedef enum ItemKind {
    ITEM_SETTINGS, /* A camera, or a section such as "render". */
    ITEM_LIGHT,
    ITEM_MATERIAL,
    ITEM_ENTITY,
    ITEM_FILE, /* One that is included. */
} ItemKind;

typedef struct Item {
    ItemKind kind;
    const char *path;           /* A PATH, or a file's name. */
    const Table *table;         /* Null for a file. */
    const void *record;         /* Resolved; null for an entity or a file. */
    const Node *node;           /* Null for a file, and for a section that no file wrote. */
    const Placement *placement; /* For an entity. */
    const Light *light;         /* For a light: its first copy. */
} Item;

/* Zeroed is empty. The items point into the scene, so they must not outlive it. */
typedef struct Items {
    Arena arena;
    ARRAY(Item) all;
} Items;

void items_init(Items *items, const Scene *scene); /* There are always some. */
void items_release(Items *items);
const Item *items_find(const Items *items, const char *path); /* Or null. */

typedef struct FileLine {
    const char *file; /* It lasts as long as the item. */
    uint32_t line;    /* From 1. */
} FileLine;

/* Where it is written. Returns false if no file has it. */
bool item_find_source(const Item *item, FileLine *out);

/* Whether `search` is part of its path. ASCII case does not matter. */
bool item_matches(const Item *item, const char *search);

#endif
