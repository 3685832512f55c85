#include "asset/image.h"

#include "base/geometry.h"
#include "format/limits.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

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

/* Scaling by 2^112 moves the exponent between the two formats' biases, subnormals included. */
float half_to_float(uint16_t half)
{
    const uint32_t bits = (uint32_t)(half & 0x7fff) << 13;
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return (half & 0x8000 ? -value : value) * 0x1p112F;
}

static uint16_t float_to_half(float value)
{
    const float scaled = fminf(fmaxf(value, 0), 65504) * 0x1p-112F;
    uint32_t bits = 0;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

void image_add_mip(Image *image, const FloatImage *floats)
{
    const size_t count = (size_t)floats->width * floats->height * 4;
    uint16_t *halves = NEW(uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        halves[i] = float_to_half(floats->texels[i]);
    }
    image->mips[image->mip_count++] = halves;
}

/* stb_image pads a short file with zeros and succeeds, so its reads are watched. */
typedef struct Stream {
    const char *bytes;
    size_t size, at;
    int buffer_size; /* Its first read fills a buffer; reads of that size may come up short. */
    bool overrun, hdr;
} Stream;

static int stream_read(void *context, char *out, int wanted)
{
    Stream *stream = context;
    const size_t size = MIN((size_t)wanted, stream->size - stream->at);
    stream->buffer_size = stream->buffer_size ? stream->buffer_size : wanted;
    stream->overrun |= size < (size_t)wanted && (!size || wanted != stream->buffer_size);
    memcpy(out, stream->bytes + stream->at, size);
    stream->at += size;
    if (!size && stream->hdr) { /* Its HDR reader never ends on zeros. */
        memset(out, 1, (size_t)wanted);
        return wanted;
    }
    return (int)size;
}

static void stream_skip(void *context, int count)
{
    Stream *stream = context;
    stream->at = MIN(stream->at + (size_t)count, stream->size);
}

static int stream_ended(void *context)
{
    return ((Stream *)context)->at == ((Stream *)context)->size;
}

Image *image_decode(uint64_t key, const void *bytes, size_t size, bool srgb, Error *error)
{
    int width = 0, height = 0, channels = 0;
    if (!size || !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels) ||
        width < 1 || !height) {
        error_fill(
            error, FAULT_INPUT,
            "is not a PNG, JPEG, TGA, BMP or HDR image within the limit of 16,384 pixels a side");
        return NULL;
    }
    if (width > MAX_TEXTURE_SIDE || abs(height) > MAX_TEXTURE_SIDE) {
        error_fill(error, FAULT_INPUT, "is %d by %d, past the limit of 16,384 pixels a side", width,
                   abs(height));
        return NULL;
    }
    const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_ended};
    Stream stream = {
        .bytes = bytes, .size = size, .hdr = stbi_is_hdr_from_memory(bytes, (int)size)};
    void *pixels =
        stream.hdr
            ? (void *)stbi_loadf_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4)
            : (void *)stbi_load_from_callbacks(&callbacks, &stream, &width, &height, &channels, 4);
    if (!pixels || stream.overrun) {
        error_fill(error, FAULT_INPUT, "is truncated or damaged");
        free(pixels);
        return NULL;
    }
    Image *image = image_create(key,
                                stream.hdr ? IMAGE_HALF
                                : srgb     ? IMAGE_SRGB
                                           : IMAGE_LINEAR,
                                (uint32_t)width, (uint32_t)height);
    if (stream.hdr) {
        image_add_mip(image, &(FloatImage){image->width, image->height, pixels});
        free(pixels);
    } else {
        image->mips[image->mip_count++] = pixels;
    }
    return image;
}

enum { ENCODE_STEPS = 16384 }; /* Fine enough that every sRGB level survives a round trip. */

typedef struct Codec {
    ImageFormat format;
    float decode[256];
    uint8_t encode[ENCODE_STEPS + 1];
} Codec;

static void codec_init(Codec *codec, ImageFormat format)
{
    codec->format = format;
    for (int level = 0, step = 0; level < 256; level++) {
        const float value = (float)level / 255, edge = ((float)level + 0.5F) / 255;
        codec->decode[level] = format == IMAGE_SRGB ? srgb_decode(value) : value;
        for (const float end = (format == IMAGE_SRGB ? srgb_decode(edge) : edge) * ENCODE_STEPS;
             step <= ENCODE_STEPS && (float)step < end;) {
            codec->encode[step++] = (uint8_t)level;
        }
    }
}

static inline Vec4 read_texel(const Codec *codec, const void *texels, size_t index)
{
    const uint16_t *half = (const uint16_t *)texels + 4 * index;
    const uint8_t *byte = (const uint8_t *)texels + 4 * index;
    if (codec->format == IMAGE_HALF) {
        return VEC4(half_to_float(half[0]), half_to_float(half[1]), half_to_float(half[2]),
                    half_to_float(half[3]));
    }
    return VEC4(codec->decode[byte[0]], codec->decode[byte[1]], codec->decode[byte[2]],
                (float)byte[3] * (1.0F / 255));
}

static inline void write_texel(const Codec *codec, void *texels, size_t index, Vec4 value)
{
    for (size_t i = 0; i < 4; i++) {
        if (codec->format == IMAGE_HALF) {
            ((uint16_t *)texels)[4 * index + i] = float_to_half(value.raw[i]);
        } else {
            ((uint8_t *)texels)[4 * index + i] =
                i < 3 ? codec->encode[(int)(value.raw[i] * ENCODE_STEPS + 0.5F)]
                      : (uint8_t)(value.w * 255 + 0.5F);
        }
    }
}

FloatImage image_to_floats(const Image *image, uint32_t mip)
{
    Codec codec;
    codec_init(&codec, image->format);
    FloatImage floats = {MAX(image->width >> mip, 1), MAX(image->height >> mip, 1), NULL};
    floats.texels = NEW(float, (size_t)floats.width *floats.height * 4);
    for (size_t i = 0; i < (size_t)floats.width * floats.height; i++) {
        memcpy(floats.texels + 4 * i, read_texel(&codec, image->mips[mip], i).raw, sizeof(Vec4));
    }
    return floats;
}

/* A box filter. Along an odd side a texel covers parts of three, so that none is dropped. */
static inline uint32_t box_weights(uint32_t side, uint32_t index, float weights[3])
{
    const uint32_t half = side / 2;
    const bool odd = side % 2;
    weights[0] = side == 1 ? 1 : odd ? (float)(half - index) / (float)side : 0.5F;
    weights[1] = odd ? (float)half / (float)side : 0.5F;
    weights[2] = (float)(index + 1) / (float)side;
    return side == 1 ? 1 : 2U + odd;
}

/* Nearly all of the work: 8 bits a channel, and even sides. */
static void halve_row(const Codec *codec, const uint8_t *above, uint32_t width, uint8_t *out)
{
    const uint8_t *below = above + (size_t)width * 4;
    const float *linear = codec->decode;
    for (size_t at = 0; at < (size_t)width * 4; at += 8, out += 4) {
        for (size_t i = at; i < at + 3; i++) {
            const float sum =
                linear[above[i]] + linear[above[i + 4]] + linear[below[i]] + linear[below[i + 4]];
            out[i - at] = codec->encode[(int)(sum * (ENCODE_STEPS / 4.0F) + 0.5F)];
        }
        out[3] = (uint8_t)((above[at + 3] + above[at + 7] + below[at + 3] + below[at + 7] + 2) / 4);
    }
}

void image_make_mips(Image *image)
{
    Codec codec;
    codec_init(&codec, image->format);
    for (uint32_t width = image->width, height = image->height; width > 1 || height > 1;) {
        const uint32_t new_width = MAX(width / 2, 1), new_height = MAX(height / 2, 1);
        const void *source = image->mips[image->mip_count - 1];
        void *mip =
            memory_alloc((size_t)new_width * new_height, image->format == IMAGE_HALF ? 8 : 4);
        for (uint32_t y = 0; y < new_height; y++) {
            if (image->format != IMAGE_HALF && width % 2 == 0 && height % 2 == 0) {
                halve_row(&codec, (const uint8_t *)source + (size_t)y * width * 8, width,
                          (uint8_t *)mip + (size_t)y * new_width * 4);
                continue;
            }
            float down[3], across[3];
            const uint32_t rows = box_weights(height, y, down);
            for (uint32_t x = 0; x < new_width; x++) {
                const uint32_t columns = box_weights(width, x, across);
                Vec4 sum = VEC4(0, 0, 0, 0);
                for (size_t j = 0; j < rows; j++) {
                    for (size_t i = 0; i < columns; i++) {
                        sum = glms_vec4_muladds(
                            read_texel(&codec, source,
                                       (2 * (size_t)y + j) * width + 2 * (size_t)x + i),
                            down[j] * across[i], sum);
                    }
                }
                write_texel(&codec, mip, (size_t)y * new_width + x, sum);
            }
        }
        image->mips[image->mip_count++] = mip;
        width = new_width;
        height = new_height;
    }
}
