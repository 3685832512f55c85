/* Makes a decoded image into the texture that one use of it needs. */
#ifndef ASSET_IMAGE_PREPARE_H
#define ASSET_IMAGE_PREPARE_H

#include "asset/image.h"

/* What a model's image holds, where that is not what its map takes. */
enum {
    CONTENT_AS_IS,
    CONTENT_BUMPS,      /* Heights or normals, for a normal map. Its texels tell which. */
    CONTENT_OPACITY,    /* In its alpha if it has any, and otherwise in its red. */
    CONTENT_GLOSSINESS, /* In its alpha, for a roughness map. */
    CONTENT_COUNT
};

/* Where a texture's opacity is, if its material heeds that. */
enum { OPACITY_IGNORED, OPACITY_IN_ALPHA, OPACITY_IN_RED };

#define ANY_CUTOFF 2.0F /* It is keyed, so the mips must suit them all. */

/* Zeroed is a plain texture. It has no padding, so it can be hashed as bytes. */
typedef struct ImageUse {
    uint32_t content;
    float glossiness; /* For CONTENT_GLOSSINESS: multiplies the alpha. */
    uint32_t opacity;
    float cutoff;       /* Lower opacity is cut away; 0 if it is blended. */
    uint32_t has_scale; /* Whoever reads it applies the image's scale. If not, it is clamped. */
} ImageUse;

/* Takes over an image of one level, and returns one with all its mips. */
Image *image_prepare(Image *decoded, ImageUse use);
Image *image_copy(uint64_t key, const Image *decoded); /* Of one level. */

/* Its steps for opacity. Both are for 8 bits a channel, with all the mips. */
void image_spread_colors(Image *image); /* Into clear texels, which filtering would mix in. */
void image_keep_coverage(Image *image, size_t channel, float cutoff);

#endif
