/* Copies the picture so far, sharp and blurred, for glass to show. */
#ifndef RENDER_RASTER_BACKDROPS_H
#define RENDER_RASTER_BACKDROPS_H

#include "render/raster/target.h"
#include "shared/backdrop.h"

/* Each backdrop has its own textures, so that a probe can read it after the frame. */
typedef struct BackdropsPass {
    FrameResource sharp[BACKDROP_COUNT], blurred[BACKDROP_COUNT];
    FrameResource levels[BLURRED_LEVELS];
} BackdropsPass;

/* `number` is as frame_data.h counts backdrops. */
void backdrops_copy(BackdropsPass *pass, const PassContext *context, const SceneTarget *target,
                    uint32_t number);
/* Binds that copy, or for NO_BACKDROP a stand-in. */
void backdrops_bind(const BackdropsPass *pass, const PassContext *context, uint32_t number,
                    GpuBindings *bindings);

#endif
