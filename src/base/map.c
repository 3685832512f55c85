#include "base/map.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* Every capacity is a power of two, so that a mask can wrap an index. */
enum { FIRST_CAPACITY = 16 };

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size)
{
    return XXH64(bytes, size, seed);
}

uint64_t hash_string(uint64_t seed, const char *string)
{
    if (!string) {
        return hash_bytes(seed, "", 0);
    }
    return hash_bytes(seed, string, strlen(string) + 1);
}

uint64_t hash_pointer(const void *pointer)
{
    return HASH_VALUE(0, pointer);
}

/* The slot that has the key, or else the empty one where it would go. */
static MapSlot *find_slot(const Map *map, uint64_t key)
{
    const size_t mask = map->capacity - 1;
    size_t index = (size_t)key & mask;
    while (map->slots[index].value && map->slots[index].key != key) {
        index = (index + 1) & mask;
    }
    return &map->slots[index];
}

void *map_get(const Map *map, uint64_t key)
{
    return map->count ? find_slot(map, key)->value : NULL;
}

static void grow(Map *map)
{
    Map larger = {.count = map->count, .capacity = MAX(map->capacity * 2, FIRST_CAPACITY)};
    larger.slots = NEW(MapSlot, larger.capacity);
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            *find_slot(&larger, map->slots[i].key) = map->slots[i];
        }
    }
    free(map->slots);
    *map = larger;
}

void map_put(Map *map, uint64_t key, const void *value)
{
    assert(value);
    /* Half of the slots stay empty, which keeps searches short. */
    if (map->count * 2 >= map->capacity) {
        grow(map);
    }
    MapSlot *slot = find_slot(map, key);
    if (!slot->value) {
        map->count++;
    }
    *slot = (MapSlot){.key = key, .value = without_const(value)};
}

void map_release(Map *map)
{
    free(map->slots);
    *map = (Map){0};
}
