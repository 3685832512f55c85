/* Draws the depth that each light sees, into one atlas. A tile that would come out as it did in
 * the last frame is kept. */
#ifndef RENDER_RASTER_SHADOWS_H
#define RENDER_RASTER_SHADOWS_H

#include "render/raster/occlusion.h"

typedef struct ShadowsPass {
    FrameResource atlas;
    /* By tile. */
    uint64_t keys[MAX_SHADOW_TILES]; /* Of what the atlas holds. */
    Occlusion occlusions[MAX_SHADOW_TILES];
} ShadowsPass;

/* Returns the atlas, or null if no light casts a shadow. */
GpuResource *shadows_draw(ShadowsPass *pass, const PassContext *context, const Geometry *geometry,
                          Culler *culler);

#endif
