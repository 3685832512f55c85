#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    return XXH64(bytes, size, seed);
}

uint64_t hash_string(uint64_t seed, const char *string)
{
    return hash_bytes(seed, string ? string : "", string ? strlen(string) + 1 : 0);
}

static MapSlot *find_slot(const Map *map, uint64_t key)
{
    size_t index = (size_t)key & (map->capacity - 1);
    while (map->slots[index].value && map->slots[index].key != key) {
        index = (index + 1) & (map->capacity - 1);
    }
    return &map->slots[index];
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count ? find_slot(map, key)->value : NULL;
}

void map_put(Map *map, uint64_t key, const void *value)
{
    if (map->count * 2 >= map->capacity) {
        Map larger = {.count = map->count, .capacity = MAX(map->capacity * 2, 16)};
        larger.slots = NEW(MapSlot, larger.capacity);
        for (size_t i = 0; i < map->capacity; i++) {
            if (map->slots[i].value) {
                *find_slot(&larger, map->slots[i].key) = map->slots[i];
            }
        }
        free(map->slots);
        *map = larger;
    }
    MapSlot *slot = find_slot(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, (void *)value};
}

void map_release(Map *map)
{
    free(map->slots);
    *map = (Map){0};
}
