/* Has the GPU play the scene's tracks and clips: it moves the keyed entities, and poses models. */
#ifndef RENDER_RASTER_MOTION_H
#define RENDER_RASTER_MOTION_H

#include "render/pass.h"

typedef struct MotionPass {
    FrameResource timers, links, poses, boxes;
} MotionPass;

/* Both are null in a scene where nothing is keyed or posed. */
typedef struct Poses {
    GpuResource *outputs, *boxes;
} Poses;

/* Writes the keyed ones into `entities`. `unkeyed` has only those, in the order of the movers. */
Poses motion_play(MotionPass *pass, const PassContext *context, GpuResource *unkeyed,
                  GpuResource *entities);

#endif
