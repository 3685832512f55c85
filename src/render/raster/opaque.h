/* Draws the batches that need no sorting into the picture. */
#ifndef RENDER_RASTER_OPAQUE_H
#define RENDER_RASTER_OPAQUE_H

#include "render/raster/backdrops.h"
#include "render/raster/occlusion.h"

typedef struct OpaquePass {
    Occlusion occlusion;
} OpaquePass;

void opaque_draw(OpaquePass *opaque, const PassContext *context, const Geometry *geometry,
                 const Lighting *lighting, Culler *culler, const SceneTarget *target);

/* Those that ignore depth. Any glass among them shows the picture without them. */
void opaque_draw_on_top(const PassContext *context, const Geometry *geometry,
                        const Lighting *lighting, Culler *culler, BackdropsPass *backdrops,
                        const SceneTarget *target);

#endif
