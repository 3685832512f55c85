/* Puts the entities on the GPU, and works out where each parent is now. */
#ifndef RENDER_RASTER_GEOMETRY_H
#define RENDER_RASTER_GEOMETRY_H

#include "render/pass.h"

typedef struct GeometryPass {
    FrameResource entities, parents;
} GeometryPass;

/* What a shader needs to place an instance. */
typedef struct Geometry {
    GpuResource *entities, *parents, *parts;
} Geometry;

/* It may submit, so it is a frame's first pass. */
Geometry geometry_place(GeometryPass *pass, const PassContext *context);

void geometry_bind(const Geometry *geometry, GpuBindings *bindings);

#endif
