#include "base/memory.h"

#include "base/system.h"

#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SMALLEST_ARRAY = 8,
    ARENA_ALIGNMENT = sizeof(uint64_t),
    WIDE_ALIGNMENT = 2 * ARENA_ALIGNMENT, /* Of a matrix. */
    /* Blocks double between these sizes, so that few are needed, and little of the last is idle. */
    SMALLEST_BLOCK_BYTES = 4096,
    LARGEST_BLOCK_BYTES = 4 << 20,
};

typedef struct ArenaBlock {
    struct ArenaBlock *previous;
    _Alignas(WIDE_ALIGNMENT) uint64_t bytes[];
} ArenaBlock;

static _Thread_local jmp_buf *escape; /* To the innermost guard, if there is one. */

bool memory_guard(void (*work)(void *context), void *context)
{
    jmp_buf *const outer = escape;
    jmp_buf here;
    if (setjmp(here)) {
        escape = outer;
        return false;
    }
    escape = &here;
    work(context);
    escape = outer;
    return true;
}

_Noreturn void memory_exhausted(void)
{
    if (escape) {
        longjmp(*escape, 1);
    }
    fputs("diorama: error: out of memory\n", stderr);
    _Exit(FAULT_MACHINE);
}

void *memory_alloc(size_t count, size_t size)
{
    void *block = calloc(MAX(count, 1), MAX(size, 1));
    if (!block) {
        memory_exhausted();
    }
    return system_expect_filled(block, count * size);
}

void *memory_resize(void *block, size_t count, size_t size)
{
    assert(size > 0);
    if (count > SIZE_MAX / size) {
        memory_exhausted();
    }
    void *resized = realloc(block, MAX(count * size, 1));
    if (!resized) {
        memory_exhausted();
    }
    return resized;
}

char *memory_copy_string(const char *string)
{
    const size_t size = strlen(string) + 1;
    return memcpy(memory_alloc(size, 1), string, size);
}

void *array_grow(void *items, size_t needed, size_t *capacity, size_t size)
{
    if (needed <= *capacity) {
        return items;
    }
    const size_t wanted = MAX(needed, MAX(*capacity * 2, SMALLEST_ARRAY));
    items = memory_resize(items, wanted, size);
    *capacity = wanted;
    return items;
}

static void add_block(Arena *arena, size_t needed_bytes)
{
    const size_t doubled = CLAMP(arena->capacity * 2, SMALLEST_BLOCK_BYTES, LARGEST_BLOCK_BYTES);
    const size_t capacity = MAX(needed_bytes, doubled);
    ArenaBlock *block = memory_alloc(sizeof *block + capacity, 1);
    block->previous = arena->block;
    *arena = (Arena){.block = block, .capacity = capacity};
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    const size_t bytes = (count * size + ARENA_ALIGNMENT - 1) / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    /* Only a type whose size is a multiple of it can need the wider alignment. */
    size_t padding = size % WIDE_ALIGNMENT == 0 ? arena->used % WIDE_ALIGNMENT : 0;
    if (!arena->block || padding + bytes > arena->capacity - arena->used) {
        add_block(arena, bytes);
        padding = 0;
    }
    void *result = (char *)arena->block->bytes + arena->used + padding;
    arena->used += padding + bytes;
    return result;
}

char *arena_copy(Arena *arena, const char *bytes, size_t size)
{
    char *copy = arena_alloc(arena, size + 1, 1);
    if (size > 0) {
        memcpy(copy, bytes, size);
    }
    return copy;
}

char *arena_copy_string(Arena *arena, const char *string)
{
    return arena_copy(arena, string, strlen(string));
}

const char *arena_copy_optional(Arena *arena, const char *string)
{
    return string ? arena_copy_string(arena, string) : NULL;
}

void arena_release(Arena *arena)
{
    while (arena->block) {
        ArenaBlock *previous = arena->block->previous;
        free(arena->block);
        arena->block = previous;
    }
    *arena = (Arena){0};
}

void *shared_create(size_t size, uint64_t key, void (*destroy)(void *object))
{
    assert(size >= sizeof(Shared));
    Shared *shared = memory_alloc(1, size);
    *shared = (Shared){.owners = 1, .key = key, .destroy = destroy};
    return shared;
}

void *shared_retain(const void *object)
{
    Shared *shared = without_const(object);
    if (shared) {
        system_atomic_add(&shared->owners, 1);
    }
    return shared;
}

void shared_release(const void *object)
{
    Shared *shared = without_const(object);
    if (shared && system_atomic_add(&shared->owners, -1) == 0) {
        if (shared->destroy) {
            shared->destroy(shared);
        }
        free(shared);
    }
}
