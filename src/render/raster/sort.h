/* Sorts the frame's crowd of blended instances on the GPU. */
#ifndef RENDER_RASTER_SORT_H
#define RENDER_RASTER_SORT_H

#include "render/raster/cull.h"

typedef struct SortPass {
    FrameResource items[2]; /* Each step reads one, and writes the other. */
    FrameResource pieces;
} SortPass;

/* The listing has a set of arguments for each of the crowd's pieces. The tally takes each instance
 * to be drawn once, and then `extra_draws` times. */
Listing sort_crowd(SortPass *sort, Culler *culler, const MeshPass *pass, uint32_t extra_draws);

#endif
