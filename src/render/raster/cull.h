/* Draws a list of batches. The GPU picks which instances of a large batch to draw, and at which
 * level of detail, and they are then drawn with ExecuteIndirect.
 *
 * In the picture, the heaviest batches are also tested for occlusion, in two phases: draw what
 * showed last time, build a depth pyramid, then draw what else that does not hide. This changes the
 * order of instances, which could decide a tie in depth. So unless they cannot touch, the first
 * phase writes depth alone and the second draws them all. */
#ifndef RENDER_RASTER_CULL_H
#define RENDER_RASTER_CULL_H

#include "render/raster/meshes.h"
#include "render/raster/pyramid.h"

enum { MAX_OCCLUDING_BATCHES = 4 }; /* In one list. Later ones are culled by the view alone. */

/* The working space of culling, which every pass that draws a list shares. */
typedef struct Culler {
    FrameResource verdicts, counts, drawn, arguments, tally;
    FrameResource histories[MAX_OCCLUDING_BATCHES];
    PyramidPass pyramid;
} Culler;

/* Returns the word in which the GPU will count the instances that it picks for the picture; or null
 * if the frame has no large batch. */
GpuResource *cull_begin_frame(Culler *culler, const PassContext *context);

void cull_draw_list(Culler *culler, MeshPass *pass, const DrawList *list);
void cull_draw_item(Culler *culler, MeshPass *pass, const DrawItem *item); /* With no occlusion. */

#endif
