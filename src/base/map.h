/* Content hashes, and a table from such a hash to a pointer. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include <stddef.h>
#include <stdint.h>

/* To hash several things together, give each one's hash as the seed of the next. */
uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t size);
uint64_t hash_string(uint64_t seed, const char *string); /* Accepts null, which differs from "". */
uint64_t hash_pointer(const void *pointer);              /* Of the address, not of what is there. */
/* Of a variable's bytes. A struct has to be free of padding. */
#define HASH_VALUE(seed, value) hash_bytes(seed, &(value), sizeof(value))

typedef struct MapSlot {
    uint64_t key;
    void *value; /* Null in an empty slot. */
} MapSlot;

/* Zeroed is empty. Keys must be hashes; 64 bits of one stand for the thing itself. To visit every
 * value, walk `capacity` slots and pass over the empty ones. */
typedef struct Map {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* Null if the key is absent. As with strchr, a value that went in as const has to be taken out into
 * a pointer to const. */
void *map_get(const Map *map, uint64_t key);
/* Adds or replaces. `value` is not null, and is borrowed. Nothing can be removed. */
void map_put(Map *map, uint64_t key, const void *value);
void map_release(Map *map); /* It is then empty, and may be used again. */

#endif
