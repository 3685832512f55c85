/* What every pass knows of the picture, or the shadow, that is being drawn. */
#ifndef DIORAMA_SHARED_VIEW_H
#define DIORAMA_SHARED_VIEW_H

#include "shared/prelude.h"

struct ViewConstants {
    float4 spare;
    float4 clip_rows[4]; /* From a relative position to clip space. */
    float3 eye;
    float time;
    float3 forward;
    uint orthographic;
    float3 right;  /* To the picture's edge; at distance 1, in perspective. Likewise `up`. */
    float nearest; /* The scene lies between this depth and `farthest`. */
    float3 up;
    float farthest;
    float3 player_offset;
    float player_yaw;
    float2 size;     /* In pixels. */
    uint player;     /* An entity, or NO_ENTITY. */
    uint encodes;    /* The target holds sRGB levels, not linear light. */
    float spin_time; /* Since the time at which the entities' rotations hold. */
    float3
        behind_tint; /* The light that tinted glass is taken to have behind it, where nothing is. */
    uint texels;     /* Which of a blended mesh's are drawn: one of the three below. */
};

#define PIXEL_GROUP_SIDE 8 /* Of the threads that work on the picture's depth, one a pixel. */

#define TEXELS_ALL 0
#define TEXELS_OPAQUE 1
#define TEXELS_TRANSLUCENT 2
#define LEAST_OPAQUE 0.99F /* Compression often leaves a solid texel a level or two short. */

#endif
