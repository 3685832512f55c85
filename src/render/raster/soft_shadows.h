/* Finds from the picture's depth how much of each light that has a size reaches each pixel. */
#ifndef RENDER_RASTER_SOFT_SHADOWS_H
#define RENDER_RASTER_SOFT_SHADOWS_H

#include "render/pass.h"

typedef struct SoftShadowsPass {
    FrameResource rough, penumbras;
} SoftShadowsPass;

/* Returns an image as shaders/shared/penumbra.h describes it, or null if the frame wants none. */
GpuResource *soft_shadows_find(SoftShadowsPass *pass, const PassContext *context,
                               GpuResource *depth, GpuResource *atlas);

#endif
