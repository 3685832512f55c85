/* Builds a pyramid of the depth target, in which culling can look up what hides a whole area. */
#ifndef RENDER_RASTER_PYRAMID_H
#define RENDER_RASTER_PYRAMID_H

#include "render/pass.h"
#include "shared/cull.h"

typedef struct PyramidPass {
    FrameResource buffer;
} PyramidPass;

typedef struct Pyramid {
    GpuResource *buffer;
    struct PyramidLevel levels[MAX_PYRAMID_LEVELS];
} Pyramid;

/* Halves the depth until neither side is over `top_side`. */
Pyramid pyramid_build(PyramidPass *pass, const PassContext *context, GpuResource *depth,
                      uint32_t samples, uint32_t top_side);

#endif
