/* The flat array of entities that a scene expands to. */
#ifndef SCENE_ENTITY_H
#define SCENE_ENTITY_H

#include "base/memory.h"
#include "shared/entity.h"

typedef struct Entity Entity;

typedef struct EntityRange {
    uint32_t first, count;
} EntityRange;

/* Immutable, and shared by consecutive scenes that would expand to the same thing. */
typedef struct Expansion {
    Shared shared;
    uint32_t count;
    uint32_t parent_count; /* The entities that have children come first. */
    bool spins;            /* Any of them. */
    /* What is keyed is left out of them: a position holds only the copy's own offset, a rotation
     * its turn in a ring, and a tint white. */
    Entity *entities;
    uint32_t extra_count;
    struct CopyExtra *extras; /* For the copies of each placement that has them. */
} Expansion;

#endif
