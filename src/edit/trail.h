/* Finds what a PATH meant, after an edit made elsewhere has renamed something on its way.
 *
 * Nothing says that a rename took place, so one is inferred, and only where no other story fits:
 * the old name is gone, its siblings have the names that they had, and its place holds its equal.
 */
#ifndef EDIT_TRAIL_H
#define EDIT_TRAIL_H

#include "scene/lookup.h"

/* What one step of a PATH led to. */
typedef struct Landmark {
    uint32_t index; /* Among its siblings. */
    /* A hash of all in it but names, and of its siblings' names. 0 if it has no name. */
    uint64_t look;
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
