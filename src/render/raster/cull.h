/* Has the GPU pick which instances of a section to draw, and at which level of detail. */
#ifndef RENDER_RASTER_CULL_H
#define RENDER_RASTER_CULL_H

#include "render/raster/meshes.h"
#include "render/raster/partition.h"
#include "render/raster/pyramid.h"
#include "render/raster/tally.h"

/* The working space of culling and sorting, which every pass that draws meshes shares. */
typedef struct Culler {
    FrameResource listed, arguments, tally;
    PartitionPass partition;
    PyramidPass pyramid;
} Culler;

/* Returns the buffer in which the GPU will count what it picks; or null if it will pick nothing. */
GpuResource *cull_begin_frame(Culler *culler, const PassContext *context);

/* One round of culling a section. */
typedef struct Round {
    const Section *section;
    uint32_t phase;
    uint32_t needed_flags; /* Only a batch with all of these BATCH_ flags is picked. */
    uint32_t account;      /* Of the tally. */
    GpuResource *survey;   /* Or null. A tally in which to count them, and then list none. */
    bool from_far_end;
    FrameResource *history; /* One view's, for all sections. Null in PHASE_ALL. */
    const Pyramid *pyramid; /* Null in a phase that reads none. */
} Round;

/* Instances that the GPU listed, and the arguments that draw them. It lasts until the next. */
typedef struct Listing {
    GpuSlice instances;
    GpuResource *arguments;
} Listing;

/* It has a set of arguments for each of the section's commands. */
Listing cull_pick(Culler *culler, const MeshPass *pass, const Round *round);

/* Binds what shaders/raster/listing.hlsli takes, with room for a listing of this size. */
Listing cull_bind_listing(Culler *culler, const PassContext *context, uint32_t instance_count,
                          uint32_t argument_count, GpuBindings *bindings);

uint32_t cull_pyramid_taps(const PassContext *context); /* Along each side of a footprint. */

#endif
