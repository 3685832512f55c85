/* Decodes an image's file with stb_image, or hands it to the decoder. */
#include "asset/image.h"

#include "asset/decoding.h"
#include "format/limits.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

/* stb_image pads a short file with zeros and succeeds, so its reads are watched. */
typedef struct Stream {
    const char *bytes;
    size_t size, at;
    int buffer_size; /* Its first read fills a buffer; reads of that size may come up short. */
    bool is_hdr;
    bool is_overrun; /* It needed bytes that the file lacks. */
} Stream;

static int stream_read(void *context, char *out, int wanted)
{
    Stream *stream = context;
    if (stream->buffer_size == 0) {
        stream->buffer_size = wanted;
    }
    const size_t size = MIN((size_t)wanted, stream->size - stream->at);
    const bool is_last_refill = wanted == stream->buffer_size && size > 0;
    if (size < (size_t)wanted && !is_last_refill) {
        stream->is_overrun = true;
    }
    if (size == 0 && stream->is_hdr) {
        memset(out, 1, (size_t)wanted); /* Its HDR reader never ends on zeros. */
        return wanted;
    }
    memcpy(out, stream->bytes + stream->at, size);
    stream->at += size;
    return (int)size;
}

static void stream_skip(void *context, int count)
{
    Stream *stream = context;
    stream->at = MIN(stream->at + (size_t)count, stream->size);
}

static int stream_has_ended(void *context)
{
    const Stream *stream = context;
    return stream->at == stream->size;
}

/* Before anything is allocated for the pixels. */
static bool check_header(const void *bytes, size_t size, Error *error)
{
    int width = 0;
    int signed_height = 0; /* It is negative in a BMP whose rows run from the top. */
    int channels = 0;
    const bool is_known =
        size > 0 && stbi_info_from_memory(bytes, (int)size, &width, &signed_height, &channels);
    if (!is_known || width < 1 || signed_height == 0) {
        return FAIL(error, FAULT_INPUT,
                    "is not a PNG, JPEG, WebP, TGA, BMP, HDR or EXR image within the limit of "
                    "16,384 pixels a side");
    }
    const int height = abs(signed_height);
    if (width > MAX_TEXTURE_SIDE || height > MAX_TEXTURE_SIDE) {
        return FAIL(error, FAULT_INPUT, "is %d by %d, past the limit of 16,384 pixels a side",
                    width, height);
    }
    return true;
}

/* Floats for an HDR file, and bytes for any other. Null if it is damaged. */
static void *decode_pixels(Stream *stream, int *width, int *height)
{
    static const stbi_io_callbacks callbacks = {
        .read = stream_read,
        .skip = stream_skip,
        .eof = stream_has_ended,
    };
    int in_file = 0; /* Channels. */
    void *pixels = NULL;
    if (stream->is_hdr) {
        pixels =
            stbi_loadf_from_callbacks(&callbacks, stream, width, height, &in_file, IMAGE_CHANNELS);
    } else {
        pixels =
            stbi_load_from_callbacks(&callbacks, stream, width, height, &in_file, IMAGE_CHANNELS);
    }
    if (stream->is_overrun) {
        free(pixels);
        return NULL;
    }
    return pixels;
}

static Image *decode_with_stb(uint64_t key, const void *bytes, size_t size, bool srgb, Error *error)
{
    if (!check_header(bytes, size, error)) {
        return NULL;
    }
    Stream stream = {
        .bytes = bytes,
        .size = size,
        .is_hdr = stbi_is_hdr_from_memory(bytes, (int)size),
    };
    int width = 0;
    int height = 0;
    void *pixels = decode_pixels(&stream, &width, &height);
    if (!pixels) {
        error_fill(error, FAULT_INPUT, "is truncated or damaged");
        return NULL;
    }
    if (!stream.is_hdr) {
        const ImageFormat format = srgb ? IMAGE_SRGB : IMAGE_LINEAR;
        Image *image = image_create(key, format, (uint32_t)width, (uint32_t)height);
        image_take_mip(image, pixels);
        return image;
    }
    const FloatImage floats = {
        .width = (uint32_t)width, .height = (uint32_t)height, .texels = pixels};
    Image *image = image_from_floats(key, &floats);
    free(pixels);
    return image;
}

static bool has_mark(const void *bytes, size_t size, size_t offset, const char *mark)
{
    const size_t length = strlen(mark);
    return size >= offset + length && memcmp((const char *)bytes + offset, mark, length) == 0;
}

Image *image_decode(uint64_t key, const void *bytes, size_t size, bool srgb, Error *error)
{
    enum { RIFF_KIND_AT = 8 };
    const Bytes file = {.data = bytes, .size = size};
    if (has_mark(bytes, size, 0, "RIFF") && has_mark(bytes, size, RIFF_KIND_AT, "WEBP")) {
        return decoding_webp(key, file, srgb, error);
    }
    if (has_mark(bytes, size, 0, "v/1\x01")) {
        return decoding_exr(key, file, error);
    }
    if (has_mark(bytes, size, 1, "KTX ")) {
        error_fill(error, FAULT_INPUT, "is a KTX2 image, which cannot be read; use PNG or WebP");
        return NULL;
    }
    return decode_with_stb(key, bytes, size, srgb, error);
}
