/* Paths, whole-file reads, and lists of files to watch for changes. Both slashes separate. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/map.h"
#include "base/system.h"

const char *path_name(const char *path);                 /* What follows the last slash. */
const char *path_stem(Arena *arena, const char *path);   /* The name without its extension. */
const char *path_folder(Arena *arena, const char *path); /* With its last slash; or "". */
const char *path_join(Arena *arena, const char *folder, const char *path);
const char *path_beside(Arena *arena, const char *file, const char *path);
/* How a file in `folder` names `path`; both are relative to the working folder, or absolute. */
const char *path_relative(Arena *arena, const char *folder, const char *path);
bool paths_match(const char *a, const char *b); /* They lead to one file, which may not exist. */

/* Appends the file to `out`. One of more than `limit_mib` is refused unread. */
bool file_read(const char *path, uint64_t limit_mib, Text *out, Error *error);
void file_make_folders(const char *file); /* Makes the folders that lead to `file`. */

typedef struct Watched {
    const char *path;
    uint64_t stamp, identity; /* As in FileInfo. */
} Watched;

/* Files with the stamps that they had before they were read. Zeroed is empty. */
typedef struct Watch {
    Arena arena;
    Map known;
    ARRAY(Watched) files;
} Watch;

FileInfo watch_add(Watch *watch, const char *path);
void watch_keep(Watch *watch, Watched file); /* As it was seen elsewhere. */
void watch_merge(Watch *watch, const Watch *other);
bool watch_changed(const Watch *watch);
const char *watch_first_changed(const Watch *watch); /* Null if none has. */
uint64_t watch_hash(const Watch *watch);
void watch_release(Watch *watch);

#endif
