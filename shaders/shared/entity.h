/* What the GPU knows of where things are. */
#ifndef DIORAMA_SHARED_ENTITY_H
#define DIORAMA_SHARED_ENTITY_H

#include "shared/prelude.h"

#define NO_ENTITY 0xffffffffU

/* In its parent's space. Angles are in degrees. The GPU reads the scene's array as it is. */
struct Entity {
    float3 position, rotation, scale, spin, tint;
    uint parent; /* An index, or NO_ENTITY. */
};
#define ENTITY_ROWS 4

/* What few entities need besides: those with clocks of their own, or a keyed arrangement. */
struct CopyExtra {
    float3 place; /* In a grid, a ring or a scatter whose spacing, radius or size is 1. */
    float clock;  /* Seconds added to the scene's time. */
};

/* The rows of an affine matrix. */
struct Transform {
    float4 x, y, z;
};
#define TRANSFORM_ROWS 3

/* One drawing of a mesh. A shader gets it as a uint3. */
struct Instance {
    uint entity;
    uint part; /* Which of the stage's part transforms puts the mesh in the entity's space. */
    uint batch;
};
#define INSTANCE_WORDS 3

/* For a compute shader with a thread for each of so many things. */
struct ThreadConstants {
    float4 spare;
    uint count;
    uint first_row; /* Of the table that says what they are, if there is one. */
    uint row_count;
    float walk_share; /* The player's. */
};
#define THREAD_GROUP 64
#define THREADS_ACROSS 65536 /* A dispatch has too few groups along one axis, so it has rows. */

#endif
