#include "asset/image.h"

#include "asset/half.h"
#include "format/limits.h"

#include <assert.h>
#include <stdlib.h>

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
    for (size_t i = 0; i < count; i++) {
        halves[i] = float_to_half(floats->texels[i]);
    }
    image_take_mip(image, halves);
}
