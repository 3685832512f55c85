/* What the files that make a sky share. Private to this folder. */
#ifndef ASSET_PANORAMA_H
#define ASSET_PANORAMA_H

#include "asset/image.h"
#include "base/geometry.h"

enum { REFLECTION_HEIGHT = 128 }; /* Of the sharpest blurred copy. A power of two. */

static inline FloatImage panorama_create(uint32_t height)
{
    return float_image_create(2 * height, height);
}

/* In radians, to the middle of a row from +Y, or of a column from -Z: texels are square. */
static inline float panorama_angle(const FloatImage *panorama, uint32_t index)
{
    return GLM_PIf * ((float)index + 0.5F) / (float)panorama->height;
}

#endif
