/* A thing that a scene's text writes, or could, and that can be selected. A grid is one item,
 * however many entities it makes. */
#ifndef VIEWER_ITEMS_H
#define VIEWER_ITEMS_H

#include "stage/stage.h"

typedef enum ItemKind {
    ITEM_SETTINGS, /* A section such as "render". */
    ITEM_CAMERA,
    ITEM_LIGHT,
    ITEM_ENTITY,
    ITEM_PART, /* A node of an entity's model. */
    ITEM_MATERIAL,
    ITEM_MESH,
    ITEM_FILE, /* One that is included. */
    ITEM_KIND_COUNT
} ItemKind;

/* It points into a stage, so it must not outlive that. */
typedef struct Item {
    ItemKind kind;
    uint32_t model_node;        /* For a part. */
    const char *name;           /* Null if it has none. A section's is its key. */
    const Table *table;         /* Null for a file. */
    const void *record;         /* Resolved; null for an entity, a file and an unchanged part. */
    const Node *node;           /* Null if no file writes it. */
    const Placement *placement; /* For an entity, or a part of one. */
    const Light *light;         /* For a light: its first copy. */
} Item;

Item item_of_entity(const Placement *placement);
Item item_of_part(const Placement *placement, const Model *model, uint32_t model_node);

/* Visits those of any kind but entities and parts, in the order of the text. */
typedef void (*VisitItem)(void *context, const Item *item);
void items_visit(const Stage *stage, ItemKind kind, VisitItem visit, void *context);

void item_add_path(Text *out, const Item *item); /* A PATH, or a file's name. */
const char *item_path(Arena *arena, const Item *item);
bool item_find(const Stage *stage, const char *path, Item *out);

uint64_t item_key(const Item *item); /* The same from stage to stage, as its PATH is. */

/* What a person calls it: its name, or else what it is, such as "cube". */
const char *item_label(const Item *item);
const char *item_description(const Item *item); /* Such as "Spot light". */

/* Whether it can be renamed, duplicated and deleted. */
bool item_is_users_own(const Item *item);

bool item_can_hide(const Item *item);
bool item_wears_material(const Item *item); /* It is an entity with a mesh, or a part. */

typedef struct FileLine {
    const char *file; /* It lasts as long as the item. */
    uint32_t line;    /* From 1. */
} FileLine;

/* What writes it; for a part that nothing changes, its entity. Null if no file has it. */
const Node *item_source_node(const Item *item);
/* Where it is written. Returns false if no file has it. */
bool item_find_source(const Item *item, FileLine *out);

#endif
