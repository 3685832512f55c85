/* Draws meshes that need no sorting into the picture, lit. */
#ifndef RENDER_RASTER_OPAQUE_H
#define RENDER_RASTER_OPAQUE_H

#include "render/raster/cull.h"

void opaque_draw(const PassContext *context, const DrawList *list, const Geometry *geometry,
                 const Lighting *lighting, Culler *culler, const SceneTarget *target);

#endif
