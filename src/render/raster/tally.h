/* The GPU's count of the instances and triangles that it picks, as shaders/shared/cull.h has it. */
#ifndef RENDER_RASTER_TALLY_H
#define RENDER_RASTER_TALLY_H

#include "render/pass.h"

typedef struct Tally {
    struct {
        uint32_t instances, loose_triangles, bundles;
    } accounts[TALLY_ACCOUNTS];
} Tally;

GpuResource *tally_clear(FrameResource *kept, const PassContext *context); /* Returns its buffer. */
uint64_t tally_triangles(const Tally *tally, uint32_t account);

/* Adds a frame's tally to its counts. It waits for the GPU. */
bool tally_add_to_counts(Gpu *gpu, GpuResource *buffer, FrameCounts *counts, Error *error);

#endif
