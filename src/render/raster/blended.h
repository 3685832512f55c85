/* Draws what is blended or glass into the picture, from the farthest to the nearest. */
#ifndef RENDER_RASTER_BLENDED_H
#define RENDER_RASTER_BLENDED_H

#include "render/raster/backdrops.h"
#include "render/raster/sort.h"

typedef struct BlendedPass {
    BackdropsPass backdrops;
    SortPass sort;
} BlendedPass;

void blended_draw(BlendedPass *blended, const PassContext *context, const Geometry *geometry,
                  const Lighting *lighting, Culler *culler, const SceneTarget *target);

#endif
