/* Ambient occlusion. A pixel's openness is the share of light from all around that reaches it. */
#ifndef DIORAMA_SHARED_OPENNESS_H
#define DIORAMA_SHARED_OPENNESS_H

#include "shared/prelude.h"

/* A word is the bits of a depth along the view, as a float, with an openness in place of the lowest
 * of them. A texel has the word of its pixel's middle, and then that of the neighbour whose depth
 * differs most, for the other surface that an edge may show there. */
#define OPENNESS_MASK 0x3ff

struct OpennessConstants {
    float4 spare;
    float radius;
    float strength;
};
#define WRITABLE_ROUGH_OPENNESS 0
#define WRITABLE_SMOOTH_OPENNESS 1
#define WRITABLE_OPENNESS 2

#endif
