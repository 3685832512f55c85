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

struct ParentsConstants {
    float4 spare;
    uint count;
};
#define PARENTS_GROUP 64
#define PARENTS_ACROSS 65536 /* A dispatch has too few groups along one axis, so it has rows. */

#endif
