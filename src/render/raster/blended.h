/* Draws what is blended or glass into the picture, from the farthest to the nearest. */
#ifndef RENDER_RASTER_BLENDED_H
#define RENDER_RASTER_BLENDED_H

#include "render/raster/backdrops.h"
#include "render/raster/meshes.h"

void blended_draw(const PassContext *context, const Geometry *geometry, const Lighting *lighting,
                  BackdropsPass *backdrops, const SceneTarget *target);

#endif
