#include "base/watch.h"

#include <stdlib.h>

void watch_keep(Watch *watch, Watched file)
{
    const uint64_t key = hash_string(0, file.path);
    if (!map_get(&watch->known, key)) {
        file.path = arena_copy_string(&watch->arena, file.path);
        map_put(&watch->known, key, file.path);
        ARRAY_PUSH(watch->files, file);
    }
}

FileInfo watch_add(Watch *watch, const char *path)
{
    const FileInfo info = system_file_info(path);
    const Watched file = {.path = path,
                          .stamp = info.stamp,
                          .identity = info.identity,
                          .was_held = system_file_is_held(path)};
    watch_keep(watch, file);
    return info;
}

void watch_merge(Watch *watch, const Watch *other)
{
    for (size_t i = 0; i < other->files.count; i++) {
        watch_keep(watch, other->files.items[i]);
    }
}

const char *watch_first_changed(const Watch *watch)
{
    for (size_t i = 0; i < watch->files.count; i++) {
        const Watched *file = &watch->files.items[i];
        const bool is_released = file->was_held && !system_file_is_held(file->path);
        if (is_released || system_file_stamp(file->path) != file->stamp) {
            return file->path;
        }
    }
    return NULL;
}

bool watch_changed(const Watch *watch)
{
    return watch_first_changed(watch) != NULL;
}

uint64_t watch_hash(const Watch *watch)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < watch->files.count; i++) {
        const Watched *file = &watch->files.items[i];
        hash = hash_string(hash, file->path);
        hash = HASH_VALUE(hash, file->stamp);
        hash = HASH_VALUE(hash, file->was_held);
    }
    return hash;
}

void watch_release(Watch *watch)
{
    arena_release(&watch->arena);
    map_release(&watch->known);
    free(watch->files.items);
    *watch = (Watch){0};
}
