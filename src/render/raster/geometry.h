/* Puts the entities on the GPU, and works out where each parent and each joint is now. */
#ifndef RENDER_RASTER_GEOMETRY_H
#define RENDER_RASTER_GEOMETRY_H

#include "render/raster/motion.h"

typedef struct GeometryPass {
    FrameResource entities, unkeyed, parents;
    MotionPass motion;
} GeometryPass;

/* What a shader needs to place an instance. */
typedef struct Geometry {
    GpuResource *entities, *parents, *parts;
    GpuResource *posed_parts, *rigs; /* These and the poses are null if nothing is posed. */
    Poses poses;
} Geometry;

/* It may submit, so it is a frame's first pass. */
Geometry geometry_place(GeometryPass *pass, const PassContext *context);

void geometry_bind(const Geometry *geometry, GpuBindings *bindings);

#endif
