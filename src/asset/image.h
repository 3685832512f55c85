/* Decodes images, and gives textures their mipmaps. */
#ifndef ASSET_IMAGE_H
#define ASSET_IMAGE_H

#include "base/error.h"

/* All are RGBA. The first two have 8 bits a channel, and the last has 16-bit floats. */
typedef enum ImageFormat { IMAGE_LINEAR, IMAGE_SRGB, IMAGE_HALF } ImageFormat;

enum {
    IMAGE_CHANNELS = 4,
    IMAGE_ALPHA = 3,      /* The index of that channel. */
    MAX_MIPS = 15,        /* From MAX_TEXTURE_SIDE down to 1. */
    MAX_IMAGE_MIB = 2047, /* Of a file: the decoder counts its bytes in an int. */
};

static inline size_t image_channel_size(ImageFormat format)
{
    return format == IMAGE_HALF ? sizeof(uint16_t) : sizeof(uint8_t);
}

/* Let go of one with shared_release. */
typedef struct Image {
    Shared shared;
    ImageFormat format;
    uint32_t width, height, mip_count;
    float scale; /* Multiplies its colours, so that halves can hold a sun. It is 1 for most. */
    /* The range of its alpha, in levels. A texture whose alpha is ignored has only the highest. */
    uint8_t least_alpha, most_alpha;
    void *mips[MAX_MIPS]; /* Tight rows, from the top. */
} Image;

/* Linear RGBA floats. Release with free(texels). */
typedef struct FloatImage {
    uint32_t width, height;
    float *texels;
} FloatImage;

FloatImage float_image_create(uint32_t width, uint32_t height); /* Zeroed. */

static inline float *float_image_at(const FloatImage *image, uint32_t x, uint32_t y)
{
    return image->texels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;
}

/* It has no mips yet. */
Image *image_create(uint64_t key, ImageFormat format, uint32_t width, uint32_t height);
/* Each adds the next mip. The first takes over a block from malloc; the second is for IMAGE_HALF.
 */
void image_take_mip(Image *image, void *texels);
void image_add_mip(Image *image, const FloatImage *floats);

/* An IMAGE_HALF of one level, with the scale that its brightest texel needs. */
Image *image_from_floats(uint64_t key, const FloatImage *floats);

/* PNG, JPEG, WebP, TGA, BMP, HDR or EXR, as one level. `srgb` says how 8-bit colour is encoded. The
 * error's message continues a sentence that names the file. */
Image *image_decode(uint64_t key, const void *bytes, size_t size, bool srgb, Error *error);

/* Each adds all the rest to an image that has its first mip, filtering in linear light. The second
 * is for 8 bits a channel, and weighs colours by their alpha. */
void image_make_mips(Image *image);
void image_make_weighted_mips(Image *image);
FloatImage image_to_floats(const Image *image, uint32_t mip); /* With its scale applied. */

/* One level of an image. */
typedef struct Mip {
    void *texels;
    uint32_t width, height;
} Mip;

Mip image_mip(const Image *image, uint32_t level);
uint32_t image_first_mip_within(const Image *image, uint32_t height); /* It is no taller. */

#endif
