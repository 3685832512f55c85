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

#define CULL_COMMANDS_GROUP 256

#define WRITABLE_HISTORY 0
#define WRITABLE_LISTED 1
#define WRITABLE_ARGUMENTS 2
#define WRITABLE_TALLY 3

/* The tally counts what is picked, in these accounts. */
#define TALLY_PICTURE 0
#define TALLY_DEPTH 1 /* Drawn again for the picture, as for its depth alone. */
#define TALLY_SHADOWS 2
#define TALLY_UNCOUNTED 3
#define TALLY_ACCOUNTS 4
/* Each has a word for instances, one for loose triangles, and one for bundles of so many. */
#define TALLY_WORDS 3
#define TALLY_BUNDLE 64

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
    uint2 corner; /* Of the area, in the depth target. */
    uint sample_count;
};

/* The part of a view that is needed, in clip space. Zeroed is all of it. */
struct CullRegion {
    float4 sides[2]; /* It lies where dot(side.xyz, float3(x, y, 1)) is not negative, */
    float4 hole;     /* but not between this low x and y, and this high x and y. */
};

struct CullConstants {
    float4 spare;
    struct PyramidLevel pyramid_levels[MAX_PYRAMID_LEVELS];
    struct CullRegion region;
    uint first_instance;
    uint instance_count;
    uint first_command;
    uint command_count;
    uint first_history_word;
    uint phase;
    uint reversed;     /* The instances, of one batch, are drawn from the last to the first. */
    uint needed_flags; /* Of a batch, for any of it to be picked. */
    uint account;      /* Of the tally. */
    uint culls;        /* If not, it only chooses levels. */
    uint is_shadow;
    uint pyramid_taps;   /* Along each side of a footprint. */
    float allowed_error; /* Of a level, in the scene's units at distance 1. */
    float edge_margin;   /* How far from a pixel's centre its samples lie. */
};

#endif
