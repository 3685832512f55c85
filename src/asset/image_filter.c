/* Reads an image's texels as linear light, and averages them into its mipmaps. */
#include "asset/image.h"

#include "asset/half.h"
#include "base/geometry.h"

#include <assert.h>
#include <string.h>

enum { ENCODE_STEPS = 16384 }; /* Fine enough that every sRGB level survives a round trip. */

/* Tables between the 8-bit levels of a colour channel and linear light. Alpha needs none. */
typedef struct Codec {
    ImageFormat format;
    bool weighs_by_alpha;
    float decode[UINT8_MAX + 1];
    uint8_t encode[ENCODE_STEPS + 1];
} Codec;

static float decode_level(ImageFormat format, float level)
{
    const float value = level / UINT8_MAX;
    return format == IMAGE_SRGB ? srgb_decode(value) : value;
}

static void codec_init(Codec *codec, ImageFormat format)
{
    codec->format = format;
    codec->weighs_by_alpha = false;
    int step = 0;
    for (int level = 0; level <= UINT8_MAX; level++) {
        codec->decode[level] = decode_level(format, (float)level);
        /* A level takes the steps up to halfway to the next. */
        const float end = decode_level(format, (float)level + 0.5F) * ENCODE_STEPS;
        for (; step <= ENCODE_STEPS && (float)step < end; step++) {
            codec->encode[step] = (uint8_t)level;
        }
    }
}

static inline Vec4 read_texel(const Codec *codec, const void *texels, size_t index)
{
    if (codec->format == IMAGE_HALF) {
        const uint16_t *halves = (const uint16_t *)texels + index * IMAGE_CHANNELS;
        return VEC4(half_to_float(halves[0]), half_to_float(halves[1]), half_to_float(halves[2]),
                    half_to_float(halves[IMAGE_ALPHA]));
    }
    const uint8_t *bytes = (const uint8_t *)texels + index * IMAGE_CHANNELS;
    return VEC4(codec->decode[bytes[0]], codec->decode[bytes[1]], codec->decode[bytes[2]],
                (float)bytes[IMAGE_ALPHA] * (1.0F / UINT8_MAX));
}

static inline void write_texel(const Codec *codec, void *texels, size_t index, Vec4 value)
{
    if (codec->format == IMAGE_HALF) {
        uint16_t *halves = (uint16_t *)texels + index * IMAGE_CHANNELS;
        for (size_t channel = 0; channel < IMAGE_CHANNELS; channel++) {
            halves[channel] = float_to_half(value.raw[channel]);
        }
        return;
    }
    uint8_t *bytes = (uint8_t *)texels + index * IMAGE_CHANNELS;
    for (size_t channel = 0; channel < IMAGE_ALPHA; channel++) {
        bytes[channel] = codec->encode[(int)(value.raw[channel] * ENCODE_STEPS + 0.5F)];
    }
    bytes[IMAGE_ALPHA] = (uint8_t)(value.w * UINT8_MAX + 0.5F);
}

FloatImage image_to_floats(const Image *image, uint32_t mip)
{
    Codec codec;
    codec_init(&codec, image->format);
    const Mip source = image_mip(image, mip);
    const FloatImage floats = float_image_create(source.width, source.height);
    const Vec4 scale = VEC4(image->scale, image->scale, image->scale, 1);
    for (size_t i = 0; i < (size_t)source.width * source.height; i++) {
        const Vec4 texel = glms_vec4_mul(read_texel(&codec, source.texels, i), scale);
        memcpy(floats.texels + i * IMAGE_CHANNELS, &texel, sizeof texel);
    }
    return floats;
}

/* Along one axis, how much of each old texel a new one covers, from twice its own index on. */
typedef struct Footprint {
    uint32_t count;
    float weights[3];
} Footprint;

/* A box filter. Along an odd side a texel covers parts of three, so that none is dropped. */
static inline Footprint footprint_of(uint32_t old_side, uint32_t index)
{
    if (old_side == 1) {
        return (Footprint){.count = 1, .weights = {1}};
    }
    if (old_side % 2 == 0) {
        return (Footprint){.count = 2, .weights = {0.5F, 0.5F}};
    }
    const uint32_t new_side = old_side / 2;
    const float first = (float)(new_side - index) / (float)old_side;
    const float middle = (float)new_side / (float)old_side;
    const float last = (float)(index + 1) / (float)old_side;
    return (Footprint){.count = 3, .weights = {first, middle, last}};
}

/* The colour of the texels that can be seen, given the plain mean and that of colour times alpha.
 */
static inline Vec4 visible_color(Vec4 mean, Vec4 weighted)
{
    if (mean.w == 0) {
        return mean;
    }
    const Vec4 color = glms_vec4_clamp(glms_vec4_divs(weighted, mean.w), 0, 1);
    return glms_vec4(glms_vec3(color), mean.w);
}

/* Fills one texel of `to`, for any format and size. */
static inline void filter_texel(const Codec *codec, Mip from, Mip to, uint32_t x, uint32_t y)
{
    const Footprint down = footprint_of(from.height, y);
    const Footprint across = footprint_of(from.width, x);
    const size_t corner = 2 * (size_t)y * from.width + 2 * (size_t)x;
    Vec4 mean = VEC4(0, 0, 0, 0);
    Vec4 weighted = VEC4(0, 0, 0, 0);
    for (size_t row = 0; row < down.count; row++) {
        for (size_t column = 0; column < across.count; column++) {
            const Vec4 texel = read_texel(codec, from.texels, corner + row * from.width + column);
            const float share = down.weights[row] * across.weights[column];
            mean = glms_vec4_muladds(texel, share, mean);
            weighted = glms_vec4_muladds(texel, share * texel.w, weighted);
        }
    }
    const Vec4 result = codec->weighs_by_alpha ? visible_color(mean, weighted) : mean;
    write_texel(codec, to.texels, (size_t)y * to.width + x, result);
}

static void filter_row(const Codec *codec, Mip from, Mip to, uint32_t y)
{
    for (uint32_t x = 0; x < to.width; x++) {
        filter_texel(codec, from, to, x, y);
    }
}

/* The same, faster, for nearly all of the work: 8 bits a channel, and even sides. */
static void halve_row(const Codec *codec, Mip from, Mip to, uint32_t y)
{
    const size_t row_size = (size_t)from.width * IMAGE_CHANNELS;
    const uint8_t *above = (const uint8_t *)from.texels + 2 * (size_t)y * row_size;
    const uint8_t *below = above + row_size;
    uint8_t *out = (uint8_t *)to.texels + (size_t)y * to.width * IMAGE_CHANNELS;
    const float *linear = codec->decode;
    for (uint32_t x = 0; x < to.width; x++) {
        for (size_t left = 0; left < IMAGE_ALPHA; left++) {
            const size_t right = left + IMAGE_CHANNELS;
            const float sum = linear[above[left]] + linear[above[right]] + linear[below[left]] +
                              linear[below[right]];
            out[left] = codec->encode[(int)(sum * (ENCODE_STEPS / 4.0F) + 0.5F)];
        }
        const int alpha_sum = above[IMAGE_ALPHA] + above[IMAGE_ALPHA + IMAGE_CHANNELS] +
                              below[IMAGE_ALPHA] + below[IMAGE_ALPHA + IMAGE_CHANNELS];
        out[IMAGE_ALPHA] = (uint8_t)((alpha_sum + 2) / 4); /* Rounded. */
        const bool is_all_clear_or_solid = alpha_sum == 0 || alpha_sum == 4 * UINT8_MAX;
        if (codec->weighs_by_alpha && !is_all_clear_or_solid) {
            filter_texel(codec, from, to, x, y);
        }
        above += 2 * IMAGE_CHANNELS;
        below += 2 * IMAGE_CHANNELS;
        out += IMAGE_CHANNELS;
    }
}

static Mip make_next_mip(const Codec *codec, Mip from)
{
    const size_t channel_size = image_channel_size(codec->format);
    Mip to = {.width = MAX(from.width / 2, 1), .height = MAX(from.height / 2, 1)};
    to.texels = memory_alloc((size_t)to.width * to.height, IMAGE_CHANNELS * channel_size);
    const bool is_even = from.width % 2 == 0 && from.height % 2 == 0;
    for (uint32_t y = 0; y < to.height; y++) {
        if (is_even && codec->format != IMAGE_HALF) {
            halve_row(codec, from, to, y);
        } else {
            filter_row(codec, from, to, y);
        }
    }
    return to;
}

static void add_mips(Image *image, const Codec *codec)
{
    assert(image->mip_count == 1);
    Mip last = image_mip(image, 0);
    while (last.width > 1 || last.height > 1) {
        last = make_next_mip(codec, last);
        image_take_mip(image, last.texels);
    }
}

void image_make_mips(Image *image)
{
    Codec codec;
    codec_init(&codec, image->format);
    add_mips(image, &codec);
}

void image_make_weighted_mips(Image *image)
{
    assert(image->format != IMAGE_HALF);
    Codec codec;
    codec_init(&codec, image->format);
    codec.weighs_by_alpha = true;
    add_mips(image, &codec);
}
