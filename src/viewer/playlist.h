/* The files that the window can page through, and which of them is open. */
#ifndef VIEWER_PLAYLIST_H
#define VIEWER_PLAYLIST_H

#include "base/memory.h"

/* Zeroed is empty. */
typedef struct Playlist {
    Arena arena;
    ARRAY(const char *) paths;
    size_t current;
    size_t other;     /* To flip to. While it is `current`, that is the next. */
    uint32_t opening; /* Counts the times that a file was opened, to tell late loads apart. */
} Playlist;

size_t playlist_add(Playlist *playlist, const char *path); /* Copies it, and returns its index. */
void playlist_open(Playlist *playlist, size_t index);
void playlist_choose_other(Playlist *playlist, size_t index);
void playlist_release(Playlist *playlist);

/* These need a file. The indices go round at the ends. */
const char *playlist_path(const Playlist *playlist);
const char *playlist_other_path(const Playlist *playlist); /* Null if there is only one. */
size_t playlist_next(const Playlist *playlist);
size_t playlist_previous(const Playlist *playlist);

#endif
