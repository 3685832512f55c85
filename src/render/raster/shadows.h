/* Draws the depth that each light sees, into one atlas. */
#ifndef RENDER_RASTER_SHADOWS_H
#define RENDER_RASTER_SHADOWS_H

#include "render/raster/cull.h"

typedef struct ShadowsPass {
    FrameResource atlas;
} ShadowsPass;

/* Returns the atlas, or null if no light casts a shadow. */
GpuResource *shadows_draw(ShadowsPass *pass, const PassContext *context, const Geometry *geometry,
                          Culler *culler);

#endif
