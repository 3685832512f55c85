/* Finds what a PATH meant, after an edit made elsewhere has renamed something on its way.
 *
 * Nothing says that a rename took place, so one is inferred: the old name is gone, and the same
 * place among as many siblings holds a thing that differs from the old one in its strings at most.
 */
#ifndef EDIT_TRAIL_H
#define EDIT_TRAIL_H

#include "scene/lookup.h"

/* What one step of a PATH led to. */
typedef struct Landmark {
    uint32_t index, sibling_count;
    uint64_t shape;     /* A hash of its keys and numbers. 0 if it is nothing that a user names. */
    uint64_t next_name; /* A hash of the name of the sibling after it. */
} Landmark;

/* One landmark for each step, as far as the PATH led. Zeroed is empty. */
typedef struct Trail {
    const Landmark *landmarks;
    size_t count;
} Trail;

Trail trail_record(Arena *arena, Lookup *lookup, const char *path);

/* The PATH with today's names, in `arena`; or `path` itself if nothing on it has been renamed. */
const char *trail_follow(Arena *arena, Lookup *lookup, const char *path, Trail trail);

#endif
