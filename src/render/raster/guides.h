/* Draws the floor grid and the axes. They take the fog from the lighting. */
#ifndef RENDER_RASTER_GUIDES_H
#define RENDER_RASTER_GUIDES_H

#include "render/raster/lights.h"
#include "render/raster/target.h"

void guides_draw(const PassContext *context, const Lighting *lighting, const SceneTarget *target);

#endif
