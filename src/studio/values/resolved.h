/* Every value of a loaded scene as a tree, whatever files, names and spellings gave it. Defaults
 * are in it, and a grid is one item. */
#ifndef STUDIO_VALUES_RESOLVED_H
#define STUDIO_VALUES_RESOLVED_H

#include "stage/stage.h"

/* One value, or a group of them. */
typedef struct Resolved {
    const char *key;    /* Its key or its name; null for an item that has none. */
    const char *json;   /* Null for a group. */
    const char *usual;  /* What `json` would be if no file gave it; null if there is no such. */
    bool is_list;       /* For a group. */
    const Field *field; /* Null if the format says nothing of it. */
    const Node *node;   /* Where it is written; for a default, its object is. It may be null. */
    struct Resolved *first, *last, *next;
} Resolved;

/* Zeroed is empty. Its nodes are borrowed from the stage. */
typedef struct ResolvedTree {
    Arena arena;
    Resolved values;
    Resolved files; /* A checksum of each asset and shader, by its path from the scene's folder. */
} ResolvedTree;

typedef enum ResolvedScope {
    RESOLVE_ALL,
    RESOLVE_PICTURE, /* Without the tests and the "x-" keys, which no picture depends on. */
    /* That, with more that can be set: the named values that stand for plain ones, and the values
     * of each model's own materials, as if its entity wrote them. */
    RESOLVE_SETTABLE,
} ResolvedScope;

void resolved_add_values(ResolvedTree *tree, const Stage *stage, ResolvedScope scope);
void resolved_add_files(ResolvedTree *tree, const Stage *stage); /* It reads each one. */
void resolved_add_shot(ResolvedTree *tree, const Test *test);    /* Its camera, time and size. */
void resolved_release(ResolvedTree *tree);

/* Copies `child` into the arena, as the last of the group. Returns the copy. */
Resolved *resolved_append(Arena *arena, Resolved *group, Resolved child);
bool resolved_is_usual(const Resolved *value);
/* Adds its step to the PATH of its group, in which it has this index. */
void resolved_add_step(Text *path, const Resolved *value, size_t index);
/* For a group, that leaves out what is usual. */
void resolved_add_json(Text *out, const Resolved *value);

#endif
