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

typedef struct PyramidDesc {
    GpuResource *depth;
    uint32_t samples;
    GpuRect area;      /* Of the depth. */
    uint32_t top_side; /* It is halved until neither side is over this. */
} PyramidDesc;

Pyramid pyramid_build(PyramidPass *pass, const PassContext *context, const PyramidDesc *desc);

#endif
