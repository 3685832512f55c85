/* Sorting a crowd of blended instances on the GPU, which raster/sort.hlsl describes. */
#ifndef DIORAMA_SHARED_SORT_H
#define DIORAMA_SHARED_SORT_H

#include "shared/prelude.h"

#define SORT_ITEM_WORDS 2 /* A key, and the instance's place in the crowd. */
#define SORT_GROUP 512
#define WRITABLE_SORTED 0

/* A stretch of the sorted crowd, from where the piece before it ends. It ends where a thing with
 * this depth and this entity would be drawn. */
struct CrowdPiece {
    float end_depth;
    uint end_entity;
    uint level;
    uint unused;
};

/* What a round of keys is made of. */
#define KEYS_OF_ENTITY 0
#define KEYS_OF_DEPTH 1

struct SortConstants {
    float4 spare;
    uint first_instance;
    uint instance_count;
    uint first_command;
    uint piece_count;
    uint key_kind;
    uint has_items; /* An earlier round has put them in an order, which ties are to keep. */
    uint shift;     /* Of the digit in hand. */
    uint culls;
    uint extra_draws; /* Of each instance, for its solid texels. */
};

#endif
