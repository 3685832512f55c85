/* Draws the sky where nothing else was drawn. */
#ifndef RENDER_RASTER_SKY_H
#define RENDER_RASTER_SKY_H

#include "render/raster/lights.h"
#include "render/raster/target.h"

void sky_draw(const PassContext *context, const Lighting *lighting, const SceneTarget *target);

#endif
