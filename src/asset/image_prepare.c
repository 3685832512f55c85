#include "asset/image_prepare.h"

#include "base/geometry.h"

#include <stdlib.h>
#include <string.h>

enum { RED, GREEN, BLUE };

/* No format says how high a bump map's white is. Here it is this share of the image's width. */
#define BUMP_HEIGHT_SHARE 0.01F

static size_t count_texels(const Image *image)
{
    return (size_t)image->width * image->height;
}

static uint8_t *texel_at(const Image *image, size_t index)
{
    return (uint8_t *)image->mips[0] + index * IMAGE_CHANNELS;
}

static uint8_t to_level(float share)
{
    return (uint8_t)(glm_clamp_zo(share) * UINT8_MAX + 0.5F);
}

Image *image_copy(uint64_t key, const Image *decoded)
{
    const size_t channel_size = image_channel_size(decoded->format);
    const size_t size = count_texels(decoded) * IMAGE_CHANNELS * channel_size;
    Image *copy = image_create(key, decoded->format, decoded->width, decoded->height);
    copy->scale = decoded->scale;
    image_take_mip(copy, memcpy(memory_alloc(size, 1), decoded->mips[0], size));
    return copy;
}

/* It takes over an IMAGE_HALF, as the next one does. */
static Image *without_scale(Image *scaled)
{
    const FloatImage floats = image_to_floats(scaled, 0);
    Image *image = image_create(scaled->shared.key, IMAGE_HALF, scaled->width, scaled->height);
    image_add_mip(image, &floats);
    free(floats.texels);
    shared_release(scaled);
    return image;
}

static Image *in_levels(Image *halves, ImageFormat format)
{
    const FloatImage floats = image_to_floats(halves, 0);
    const size_t count = count_texels(halves) * IMAGE_CHANNELS;
    uint8_t *levels = NEW(uint8_t, count);
    for (size_t i = 0; i < count; i++) {
        const bool is_encoded = format == IMAGE_SRGB && i % IMAGE_CHANNELS != IMAGE_ALPHA;
        levels[i] = to_level(is_encoded ? srgb_encode(floats.texels[i]) : floats.texels[i]);
    }
    Image *image = image_create(halves->shared.key, format, halves->width, halves->height);
    image_take_mip(image, levels);
    free(floats.texels);
    shared_release(halves);
    return image;
}

static bool has_transparency(const Image *image)
{
    enum { HALF_ONE = 0x3c00 };
    const uint16_t *halves = image->mips[0];
    const uint8_t *levels = image->mips[0];
    for (size_t i = IMAGE_ALPHA; i < count_texels(image) * IMAGE_CHANNELS; i += IMAGE_CHANNELS) {
        if (image->format == IMAGE_HALF ? halves[i] < HALF_ONE : levels[i] < UINT8_MAX) {
            return true;
        }
    }
    return false;
}

/* A light grey is about a unit vector too, so greys are ruled out. */
static bool is_a_normal(const uint8_t *texel)
{
    enum { LEAST_TINT = 8 }; /* In levels. */
    const Vec3 levels = VEC3(texel[RED], texel[GREEN], texel[BLUE]);
    const Vec3 vector = glms_vec3_subs(glms_vec3_scale(levels, 2.0F / UINT8_MAX), 1);
    const bool is_grey = glms_vec3_max(levels) - glms_vec3_min(levels) < LEAST_TINT;
    const bool is_about_unit = fabsf(glms_vec3_norm(vector) - 1) < 0.25F;
    return !is_grey && vector.z >= 0 && is_about_unit;
}

/* By a vote of scattered texels. Black and white ones abstain: an atlas has them between islands.
 */
static bool holds_normals(const Image *image)
{
    enum { VOTERS = 4096, STEP = 1000003 }; /* A prime, so that it meets every column. */
    int lead = 0;
    for (uint64_t i = 0; i < VOTERS; i++) {
        const uint8_t *texel = texel_at(image, i * STEP % count_texels(image));
        const int sum = texel[RED] + texel[GREEN] + texel[BLUE];
        if (sum > 0 && sum < 3 * UINT8_MAX) {
            lead += is_a_normal(texel) ? 1 : -1;
        }
    }
    return lead > 0;
}

/* From 0 to 1. The image repeats, so a coordinate may be one side too far. */
static float height_at(const Image *image, uint32_t x, uint32_t y)
{
    const uint32_t column = x < image->width ? x : x - image->width;
    const uint32_t row = y < image->height ? y : y - image->height;
    const uint8_t *texel = texel_at(image, (size_t)row * image->width + column);
    return (float)(texel[RED] + texel[GREEN] + texel[BLUE]) / (3 * UINT8_MAX);
}

static void turn_heights_to_normals(Image *image)
{
    const float texels_high = BUMP_HEIGHT_SHARE * (float)image->width;
    uint8_t *normals = NEW(uint8_t, count_texels(image) * IMAGE_CHANNELS);
    uint8_t *out = normals;
    for (uint32_t y = 0; y < image->height; y++) {
        const uint32_t above = (y > 0 ? y : image->height) - 1;
        for (uint32_t x = 0; x < image->width; x++) {
            const uint32_t left = (x > 0 ? x : image->width) - 1;
            const float rise_right = (height_at(image, x + 1, y) - height_at(image, left, y)) / 2;
            const float rise_up = (height_at(image, x, above) - height_at(image, x, y + 1)) / 2;
            const Vec3 normal =
                glms_vec3_normalize(VEC3(-rise_right * texels_high, -rise_up * texels_high, 1));
            for (size_t axis = 0; axis < IMAGE_ALPHA; axis++) {
                out[axis] = to_level((normal.raw[axis] + 1) / 2);
            }
            out[IMAGE_ALPHA] = UINT8_MAX;
            out += IMAGE_CHANNELS;
        }
    }
    free(image->mips[0]);
    image->mips[0] = normals;
}

static void move_alpha_to_red(Image *image)
{
    for (size_t i = 0; i < count_texels(image); i++) {
        uint8_t *texel = texel_at(image, i);
        texel[RED] = texel[IMAGE_ALPHA];
    }
}

static void turn_glossiness_to_roughness(Image *image, float glossiness)
{
    for (size_t i = 0; i < count_texels(image); i++) {
        uint8_t *texel = texel_at(image, i);
        texel[GREEN] = to_level(1 - glossiness * (float)texel[IMAGE_ALPHA] / UINT8_MAX);
    }
}

static void convert_content(Image *image, ImageUse use)
{
    if (use.content == CONTENT_BUMPS && !holds_normals(image)) {
        turn_heights_to_normals(image);
    } else if (use.content == CONTENT_OPACITY && has_transparency(image)) {
        move_alpha_to_red(image);
    } else if (use.content == CONTENT_GLOSSINESS) {
        turn_glossiness_to_roughness(image, use.glossiness);
    }
}

static void measure_alpha(Image *image)
{
    uint8_t least = UINT8_MAX;
    uint8_t most = 0;
    for (size_t i = 0; i < count_texels(image); i++) {
        const uint8_t alpha = texel_at(image, i)[IMAGE_ALPHA];
        least = MIN(least, alpha);
        most = MAX(most, alpha);
    }
    image->least_alpha = least;
    image->most_alpha = most;
}

Image *image_prepare(Image *decoded, ImageUse use)
{
    Image *image = decoded;
    const bool heeds_alpha = use.opacity == OPACITY_IN_ALPHA && has_transparency(image);
    const bool heeds_red = use.opacity == OPACITY_IN_RED;
    if (image->format == IMAGE_HALF && (heeds_alpha || heeds_red || use.content != CONTENT_AS_IS)) {
        image = in_levels(image, heeds_alpha ? IMAGE_SRGB : IMAGE_LINEAR);
    }
    if (image->scale != 1 && !use.has_scale) {
        image = without_scale(image);
    }
    convert_content(image, use);

    image->least_alpha = UINT8_MAX;
    image->most_alpha = UINT8_MAX;
    if (heeds_alpha) {
        measure_alpha(image);
        image_make_weighted_mips(image);
        image_spread_colors(image);
    } else {
        image_make_mips(image);
    }
    if (use.cutoff > 0 && (heeds_alpha || heeds_red)) {
        image_keep_coverage(image, heeds_alpha ? IMAGE_ALPHA : RED, use.cutoff);
    }
    return image;
}
