/* Sorting a crowd of blended instances on the GPU, which raster/sort.hlsl describes. */
#ifndef DIORAMA_SHARED_SORT_H
#define DIORAMA_SHARED_SORT_H

#include "shared/prelude.h"

#define SORT_KEY_BITS 32
#define SORT_ITEM_WORDS 2 /* A key, and the instance's place in the crowd. */
#define SORT_GROUP 512
#define WRITABLE_SORTED 0

struct SortConstants {
    float4 spare;
    uint first_instance;
    uint instance_count;
    uint first_command;
    uint piece_count;
    uint shift; /* Of the digit in hand. */
    uint culls;
    uint extra_draws; /* Of each instance, for its solid texels. */
};

#endif
