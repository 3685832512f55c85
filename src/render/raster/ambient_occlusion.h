/* Draws the depth of what is opaque, and finds from it how open each pixel is to ambient light. */
#ifndef RENDER_RASTER_AMBIENT_OCCLUSION_H
#define RENDER_RASTER_AMBIENT_OCCLUSION_H

#include "render/raster/occlusion.h"

typedef struct AmbientOcclusionPass {
    FrameResource depth, rough, smooth, pairs;
    Occlusion hidden;
} AmbientOcclusionPass;

/* Returns an image as shaders/shared/openness.h describes it, or null if the frame wants none. */
GpuResource *ambient_occlusion_find(AmbientOcclusionPass *pass, const PassContext *context,
                                    const Geometry *geometry, Culler *culler);

#endif
