/* Spreads the light that is brighter than 1 into a glow. */
#ifndef RENDER_POST_BLOOM_H
#define RENDER_POST_BLOOM_H

#include "render/pass.h"

enum { BLOOM_LEVELS = 6 };

typedef struct BloomPass {
    FrameResource levels[BLOOM_LEVELS]; /* Each is half as wide as the one before. */
} BloomPass;

/* `light` has one sample a pixel. The result is the sum of BLOOM_LEVELS blurs of it. */
GpuResource *bloom_spread(BloomPass *pass, const PassContext *context, GpuResource *light);

#endif
