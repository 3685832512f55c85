#include "asset/image.h"

#include "asset/half.h"
#include "format/limits.h"

#include <assert.h>
#include <stdlib.h>

/* With it, halves reach past 10^9, and still have steps of 0.001 for the dark. */
#define LARGEST_SCALE 16384.0F

static_assert(MAX_TEXTURE_SIDE == 1 << (MAX_MIPS - 1), "the largest image has room for its mips");

FloatImage float_image_create(uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height * IMAGE_CHANNELS;
    return (FloatImage){.width = width, .height = height, .texels = NEW(float, count)};
}

static void destroy_image(void *object)
{
    Image *image = object;
    for (uint32_t i = 0; i < image->mip_count; i++) {
        free(image->mips[i]);
    }
}

Image *image_create(uint64_t key, ImageFormat format, uint32_t width, uint32_t height)
{
    Image *image = shared_create(sizeof *image, key, destroy_image);
    image->format = format;
    image->width = width;
    image->height = height;
    image->scale = 1;
    return image;
}

void image_take_mip(Image *image, void *texels)
{
    assert(image->mip_count < MAX_MIPS);
    image->mips[image->mip_count] = texels;
    image->mip_count++;
}

void image_add_mip(Image *image, const FloatImage *floats)
{
    assert(image->format == IMAGE_HALF);
    const size_t count = (size_t)floats->width * floats->height * IMAGE_CHANNELS;
    uint16_t *halves = NEW(uint16_t, count);
    const float shrink = 1 / image->scale;
    for (size_t i = 0; i < count; i += IMAGE_CHANNELS) {
        for (size_t channel = i; channel < i + IMAGE_ALPHA; channel++) {
            halves[channel] = float_to_half(floats->texels[channel] * shrink);
        }
        halves[i + IMAGE_ALPHA] = float_to_half(floats->texels[i + IMAGE_ALPHA]);
    }
    image_take_mip(image, halves);
}

Image *image_from_floats(uint64_t key, const FloatImage *floats)
{
    float brightest = 0;
    for (size_t i = 0; i < (size_t)floats->width * floats->height * IMAGE_CHANNELS; i++) {
        const float value = floats->texels[i];
        if (value > brightest && isfinite(value)) {
            brightest = value;
        }
    }
    Image *image = image_create(key, IMAGE_HALF, floats->width, floats->height);
    while (brightest > image->scale * LARGEST_HALF && image->scale < LARGEST_SCALE) {
        image->scale *= 2;
    }
    image_add_mip(image, floats);
    return image;
}

uint32_t image_first_mip_within(const Image *image, uint32_t height)
{
    uint32_t level = 0;
    while ((image->height >> level) > height) {
        level++;
    }
    return level;
}

Mip image_mip(const Image *image, uint32_t level)
{
    assert(level < image->mip_count);
    return (Mip){.texels = image->mips[level],
                 .width = MAX(image->width >> level, 1),
                 .height = MAX(image->height >> level, 1)};
}
