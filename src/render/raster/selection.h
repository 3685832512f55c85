/* Marks the pixels that some entities cover, hidden or not, so that a window can outline them. */
#ifndef RENDER_RASTER_SELECTION_H
#define RENDER_RASTER_SELECTION_H

#include "render/post/overlay.h"
#include "render/raster/meshes.h"

typedef struct SelectionPass {
    FrameResource mask;
} SelectionPass;

/* Returns a texture of integers, which are 0 where the entities are not. */
GpuResource *selection_draw(SelectionPass *pass, const PassContext *context,
                            const Geometry *geometry, const Outlined *selected, size_t count);

#endif
