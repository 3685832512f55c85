#include "viewer/playlist.h"

#include <assert.h>
#include <stdlib.h>

size_t playlist_add(Playlist *playlist, const char *path)
{
    const size_t index = playlist->paths.count;
    ARRAY_PUSH(playlist->paths, arena_copy_string(&playlist->arena, path));
    return index;
}

void playlist_open(Playlist *playlist, size_t index)
{
    assert(index < playlist->paths.count);
    playlist->other = playlist->current;
    playlist->current = index;
    playlist->opening++;
}

void playlist_choose_other(Playlist *playlist, size_t index)
{
    playlist->other = index;
}

void playlist_release(Playlist *playlist)
{
    free(playlist->paths.items);
    arena_release(&playlist->arena);
}

const char *playlist_path(const Playlist *playlist)
{
    assert(playlist->paths.count > 0);
    return playlist->paths.items[playlist->current];
}

const char *playlist_other_path(const Playlist *playlist)
{
    const size_t other =
        playlist->other == playlist->current ? playlist_next(playlist) : playlist->other;
    return other == playlist->current ? NULL : playlist->paths.items[other];
}

size_t playlist_next(const Playlist *playlist)
{
    const bool is_last = playlist->current + 1 == playlist->paths.count;
    return is_last ? 0 : playlist->current + 1;
}

size_t playlist_previous(const Playlist *playlist)
{
    return playlist->current == 0 ? playlist->paths.count - 1 : playlist->current - 1;
}
