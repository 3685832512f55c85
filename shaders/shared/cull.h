/* Culling on the GPU, which raster/cull.hlsl describes, and the depth pyramid that it reads. */
#ifndef DIORAMA_SHARED_CULL_H
#define DIORAMA_SHARED_CULL_H

#include "shared/levels.h"
#include "shared/prelude.h"

/* Which instances a round of culling picks. */
#define PHASE_ALL 0        /* Those in the view. */
#define PHASE_REMEMBERED 1 /* Of those, the ones that showed when last tested. */
#define PHASE_REVEALED 2   /* The others, if the pyramid does not hide them. */
#define PHASE_UNHIDDEN 3   /* All that the pyramid does not hide. */

#define CULL_WORD_BITS 32 /* A word has a bit for each of so many instances. */
#define CULL_PLANES 3     /* They have three words: whether each is drawn, and two bits of level. */
#define CULL_FAN 64       /* So many counts are summed into one of the next tier. */
#define CULL_CLASSIFY_GROUP 512
#define CULL_GROUP 64
#define DRAW_ARGUMENT_WORDS 5 /* Of D3D12_DRAW_INDEXED_ARGUMENTS. */

#define WRITABLE_VERDICTS 0
#define WRITABLE_COUNTS 1
#define WRITABLE_HISTORY 2
#define WRITABLE_DRAWN 3
#define WRITABLE_ARGUMENTS 4
#define WRITABLE_TALLY 5

#define MAX_PYRAMID_LEVELS 14
#define PYRAMID_GROUP_SIDE 8

/* The levels lie one after another in a buffer. */
struct PyramidLevel {
    uint width;
    uint height;
    uint start;
    uint unused;
};

struct PyramidConstants {
    float4 spare;
    struct PyramidLevel source; /* Unused for the first level, which reads the depth target. */
    struct PyramidLevel level;
    uint sample_count;
};

struct CullConstants {
    float4 spare;
    struct PyramidLevel pyramid_levels[MAX_PYRAMID_LEVELS];
    float3 box_center; /* Of the mesh. */
    uint first_instance;
    float3 box_half;
    uint instance_count;
    float4 level_errors; /* In pixels, at distance 1 and scale 1. */
    uint4 level_first_indices;
    uint4 level_index_counts;
    uint phase;
    uint reversed; /* The instances are drawn from the last to the first. */
    uint tests_frustum;
    float edge_margin; /* How far from a pixel's centre its samples lie. */
    uint word_count;   /* The counts of the words come first, then those of the blocks. */
    uint first_block_count;
    uint first_top_count;
    uint sum_tier;     /* 0 sums words into blocks, and 1 blocks into tops. */
    uint pyramid_taps; /* Along each side of a footprint. */
    uint tallies;      /* 1 if what is picked counts as drawn. */
};

#endif
