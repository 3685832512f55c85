/* Content hashes, and a table from such a hash to a pointer. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_string(uint64_t seed, const char *string); /* Accepts null. */
#define HASH_VALUE(seed, value) hash_bytes(seed, &(value), sizeof(value))

typedef struct MapSlot {
    uint64_t key;
    void *value; /* Null in an empty slot. */
} MapSlot;

/* Zeroed is empty. Keys must be hashes; 64 bits of one stand for the thing itself. */
typedef struct Map {
    MapSlot *slots;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, uint64_t key);
void map_put(Map *map, uint64_t key, const void *value); /* `value` is not null. */
void map_release(Map *map);

#endif
