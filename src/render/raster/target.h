/* The colour and the depth that the scene is drawn into. */
#ifndef RENDER_RASTER_TARGET_H
#define RENDER_RASTER_TARGET_H

#include "render/pass.h"

typedef struct TargetPass {
    FrameResource color, depth;
} TargetPass;

typedef struct SceneTarget {
    GpuTarget images;
    GpuState state; /* With only the format and the samples filled in. */
} SceneTarget;

GpuState target_state(Gpu *gpu, const FrameStyle *style); /* For any thread. */
SceneTarget target_clear(TargetPass *pass, const PassContext *context);

#endif
