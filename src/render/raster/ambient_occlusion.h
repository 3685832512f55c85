/* Finds from the picture's depth how open each pixel is to ambient light. */
#ifndef RENDER_RASTER_AMBIENT_OCCLUSION_H
#define RENDER_RASTER_AMBIENT_OCCLUSION_H

#include "render/pass.h"

typedef struct AmbientOcclusionPass {
    FrameResource rough, smooth, pairs;
} AmbientOcclusionPass;

/* Returns an image as shaders/shared/openness.h describes it, or null if the frame wants none. */
GpuResource *ambient_occlusion_find(AmbientOcclusionPass *pass, const PassContext *context,
                                    GpuResource *depth);

#endif
