/* Draws the picture's depth ahead of it, for the passes that include raster/patches.hlsli. */
#ifndef RENDER_RASTER_PATCHES_H
#define RENDER_RASTER_PATCHES_H

#include "render/raster/occlusion.h"

typedef struct PatchesPass {
    FrameResource depth;
    Occlusion hidden;
} PatchesPass;

/* Returns null if the frame has neither ambient occlusion nor soft shadows. */
GpuResource *patches_draw_opaque(PatchesPass *pass, const PassContext *context,
                                 const Geometry *geometry, Culler *culler);

/* For soft shadows, adds what is blended or glass, where that is at least half opaque. */
void patches_add_sorted(GpuResource *depth, const PassContext *context, const Geometry *geometry,
                        Culler *culler);

/* A thread for each pixel. */
void patches_dispatch(const PassContext *context, Program program, const GpuBindings *bindings);

#endif
