/* Decodes images, and gives textures their mipmaps. */
#ifndef ASSET_IMAGE_H
#define ASSET_IMAGE_H

#include "base/error.h"

typedef enum ImageFormat { IMAGE_LINEAR, IMAGE_SRGB, IMAGE_HALF } ImageFormat; /* All RGBA. */

enum { MAX_MIPS = 15, MAX_IMAGE_MIB = 2047 };

typedef struct Image {
    Shared shared;
    ImageFormat format;
    uint32_t width, height, mip_count;
    void *mips[MAX_MIPS]; /* Tight rows, from the top. */
} Image;

/* Linear RGBA floats. Release with free(texels). */
typedef struct FloatImage {
    uint32_t width, height;
    float *texels;
} FloatImage;

Image *image_create(uint64_t key, ImageFormat format, uint32_t width,
                    uint32_t height); /* No mips. */

/* PNG, JPEG, TGA, BMP or HDR, as one level. `srgb` says how 8-bit colour is encoded. The error's
 * message continues a sentence that names the file. */
Image *image_decode(uint64_t key, const void *bytes, size_t size, bool srgb, Error *error);
void image_make_mips(Image *image); /* Filters in linear light. */

FloatImage image_to_floats(const Image *image, uint32_t mip);
void image_add_mip(Image *image, const FloatImage *floats); /* For IMAGE_HALF. */
float half_to_float(uint16_t half);

#endif
