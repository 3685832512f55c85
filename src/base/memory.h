/* Allocation that never returns null, growable arrays, arenas and shared ownership. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
/* These three may evaluate an argument more than once. */
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#define BYTES_PER_MIB ((uint64_t)1 << 20)

/* Borrowed. */
typedef struct Bytes {
    const uint8_t *data;
    size_t size;
} Bytes;

/* The one place where const is dropped. It is for a C library whose signature lacks const, for a
 * Map, which hands back what it was given, and for the count of owners in a Shared. It is never for
 * changing what the pointer points at. */
static inline void *without_const(const void *pointer)
{
    const union {
        const void *given;
        void *taken;
    } same = {.given = pointer};
    return same.taken;
}

/* Runs `work`, and returns false if memory ran out in it; what it had allocated is then lost.
 * Outside any guard, the program says that memory ran out, and exits. */
bool memory_guard(void (*work)(void *context), void *context);
_Noreturn void memory_exhausted(void);

/* Release what these return with free. */
void *memory_alloc(size_t count, size_t size);               /* Zeroed. */
void *memory_resize(void *block, size_t count, size_t size); /* What it gains is not zeroed. */
char *memory_copy_string(const char *string);
#define NEW(type, count) ((type *)memory_alloc(count, sizeof(type)))

/* A growable array. Zeroed is empty; release with free(array.items). */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }
/* Appends a value, and gives its index. The items may move, so the value may not point into them.
 * `array` is evaluated more than once. */
#define ARRAY_PUSH(array, ...)                                                                   \
    ((array).items =                                                                             \
         array_grow((array).items, (array).count + 1, &(array).capacity, sizeof *(array).items), \
     (array).items[(array).count] = (__VA_ARGS__), (array).count++)
/* Returns the items, moved if need be, with room for `needed` of them. */
void *array_grow(void *items, size_t needed, size_t *capacity, size_t size);

/* Many allocations with one lifetime. Zeroed is empty. */
typedef struct Arena {
    struct ArenaBlock *block;
    size_t used, capacity; /* Of the newest block, in bytes. */
} Arena;

void *arena_alloc(Arena *arena, size_t count, size_t size);     /* Zeroed, and aligned to suit. */
char *arena_copy(Arena *arena, const char *bytes, size_t size); /* Adds a terminator. */
char *arena_copy_string(Arena *arena, const char *string);
const char *arena_copy_optional(Arena *arena, const char *string); /* Null stays null. */
void arena_release(Arena *arena); /* It is then empty, and may be used again. */
#define ARENA_NEW(arena, type, count) ((type *)arena_alloc(arena, count, sizeof(type)))

/* The first member of an immutable object that has several owners, on any threads. */
typedef struct Shared {
    int32_t owners;
    uint64_t key; /* Objects with equal keys have equal contents. */
    void (*destroy)(void *object);
} Shared;

/* A zeroed object with one owner. `destroy` releases what the object holds, and may be null. */
void *shared_create(size_t size, uint64_t key, void (*destroy)(void *object));
/* Adds an owner, and returns the object, which stays const if it was. Accepts null. */
void *shared_retain(const void *object);
/* The last owner to let go destroys the object. Accepts null. */
void shared_release(const void *object);

#endif
