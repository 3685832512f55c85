/* Builds what rays meet, as shaders/shared/world.h describes it, and keeps it while it holds. */
#ifndef RENDER_TRACE_WORLD_H
#define RENDER_TRACE_WORLD_H

#include "render/trace/shapes.h"

/* Zeroed to start. */
typedef struct World {
    PlacingPass placing;
    ShapesPass shapes;
    FrameResource instances, emitter_odds;

    uint64_t key; /* Of the frame that it was built for. */
    uint32_t root, instance_count;
    bool has_emitters;
} World;

/* It may submit, and wait. */
bool world_build(World *world, const PassContext *context, const Geometry *geometry, Error *error);
void world_bind(const World *world, GpuBindings *bindings);
void world_release(World *world);

#endif
