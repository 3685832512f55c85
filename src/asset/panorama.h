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

#define FAINTEST_LOBE 1e-4F /* Of its peak. What is fainter is not worth summing. */

/* N.L D(H) with the eye along N (Karis, "Real Shading in Unreal Engine 4", 2013), scaled to be 1 at
 * its peak. `cosine` is N.L. */
static inline float ggx_lobe(float cosine, float alpha)
{
    const float alpha2 = alpha * alpha;
    const float half_cosine2 = (1 + cosine) / 2; /* N.H squared. */
    const float falloff = alpha2 / (half_cosine2 * (alpha2 - 1) + 1);
    return cosine * falloff * falloff;
}

/* It releases `floats`, and returns an image with its mips. */
Image *panorama_finish(uint64_t key, FloatImage floats);

/* A studio's soft boxes. The first sets them in front of a gradient. The second adds them to a
 * blurred copy of one, which is far quicker than blurring the first's result. */
Image *soft_boxes_in_front(uint64_t key, const Image *gradient, Vec4 brightness);
void soft_boxes_add_blurred(const FloatImage *blurred, Vec4 brightness, float alpha);

#endif
