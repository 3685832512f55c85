/* A list of the files that something was made from, which can say whether any has changed since. */
#ifndef BASE_WATCH_H
#define BASE_WATCH_H

#include "base/map.h"
#include "base/system.h"

typedef struct Watched {
    const char *path;
    uint64_t stamp, identity; /* As in FileInfo. */
    bool was_held;            /* By another program. Its release then counts as a change. */
} Watched;

/* Zeroed is empty. A missing file is listed too, so that its coming counts as a change. */
typedef struct Watch {
    Arena arena;
    Map known; /* The set of paths. */
    ARRAY(Watched) files;
} Watch;

/* Call before reading the file. Returns what is there now. These three copy the path, and one that
 * is listed already keeps its first stamp. */
FileInfo watch_add(Watch *watch, const char *path);
void watch_keep(Watch *watch, Watched file); /* As it was seen elsewhere. */
void watch_merge(Watch *watch, const Watch *other);

/* Both ask the disk about every file. */
bool watch_changed(const Watch *watch);
const char *watch_first_changed(const Watch *watch); /* Null if none has. */

uint64_t watch_hash(const Watch *watch); /* Of the paths and their stamps. */
void watch_release(Watch *watch);        /* It is then empty, and may be used again. */

#endif
