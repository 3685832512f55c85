/* A backdrop is a copy of the picture so far, for glass to show. */
#ifndef DIORAMA_SHARED_BACKDROP_H
#define DIORAMA_SHARED_BACKDROP_H

#include "shared/prelude.h"

/* Level 0 is sharp. Each of the next so many is half as large, rounded down, but at least a texel.
 * They stand side by side in one texture, which is so much wider than the picture, and half as
 * high. Level n begins at x = width - (width >> (n - 1)) + (n - 1). */
#define BLURRED_LEVELS 9

struct BackdropConstants {
    float4 spare;
    float2 reach; /* How far to blur, as a share of the source. */
};

#endif
