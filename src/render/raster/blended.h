/* Draws blended instances into the picture, from the farthest to the nearest. */
#ifndef RENDER_RASTER_BLENDED_H
#define RENDER_RASTER_BLENDED_H

#include "render/raster/meshes.h"

void blended_draw(const PassContext *context, const Geometry *geometry, const Lighting *lighting,
                  const SceneTarget *target);

#endif
