#include "asset/decoder/images.h"

#include "asset/image.h"
#include "base/helper.h"
#include "format/limits.h"

#include <stdlib.h>
#include <tinyexr.h>
#include <webp/decode.h>

static const char damaged[] = "is truncated or damaged";

static void refuse(Wire *reply, const char *refusal)
{
    wire_decoding_news(reply, NULL, &(DecodingNews){.refusal = refusal});
}

/* Sends the size before anything is allocated for it, and returns whether it is within the limit.
 */
static bool announce_size(Wire *reply, int64_t width, int64_t height)
{
    if (width < 1 || height < 1 || width > MAX_TEXTURE_SIDE || height > MAX_TEXTURE_SIDE) {
        Error error;
        error_fill(&error, FAULT_INPUT, "is %lld by %lld, past the limit of 16,384 pixels a side",
                   (long long)width, (long long)height);
        refuse(reply, error.message);
        return false;
    }
    DecodingNews news = {.width = (uint32_t)width, .height = (uint32_t)height};
    wire_decoding_news(reply, NULL, &news);
    helper_flush(reply);
    return true;
}

static void send_texels(Wire *reply, void *texels, int width, int height, size_t channel_size)
{
    DecodingNews news = {.width = (uint32_t)width, .height = (uint32_t)height};
    wire_decoding_news(reply, NULL, &news);
    wire_bytes(reply, texels, (size_t)width * (size_t)height * IMAGE_CHANNELS * channel_size);
}

void reply_with_webp(Wire *reply, Bytes file)
{
    WebPBitstreamFeatures header;
    if (WebPGetFeatures(file.data, file.size, &header) != VP8_STATUS_OK) {
        refuse(reply, damaged);
        return;
    }
    if (header.has_animation) {
        refuse(reply, "is an animated WebP image; only a still one can be read");
        return;
    }
    if (!announce_size(reply, header.width, header.height)) {
        return;
    }
    uint8_t *levels = WebPDecodeRGBA(file.data, file.size, NULL, NULL);
    if (levels) {
        send_texels(reply, levels, header.width, header.height, sizeof *levels);
    } else {
        refuse(reply, damaged);
    }
    WebPFree(levels);
}

static void refuse_exr(Wire *reply, const char *reason)
{
    Error error;
    error_fill(
        &error, FAULT_INPUT,
        "%s, or is not an EXR image of RGB or grey in ZIP, PIZ, RLE or no compression (%.*s)",
        damaged, reason ? (int)strcspn(reason, "\n") : 0, reason ? reason : "");
    refuse(reply, error.message);
    FreeEXRErrorMessage(reason);
}

/* An EXR file's colours have been multiplied by their alpha. One with a single channel has none. */
static void settle_alpha(float *texels, size_t count, bool is_grey)
{
    for (size_t i = 0; i < count; i++) {
        float *texel = texels + i * IMAGE_CHANNELS;
        if (is_grey) {
            texel[IMAGE_ALPHA] = 1;
        }
        for (size_t channel = 0; channel < IMAGE_ALPHA && texel[IMAGE_ALPHA] > 0; channel++) {
            texel[channel] /= texel[IMAGE_ALPHA];
        }
    }
}

void reply_with_exr(Wire *reply, Bytes file)
{
    static EXRHeader header; /* It is never released. */
    EXRVersion version;
    const char *reason = NULL;
    InitEXRHeader(&header);
    if (ParseEXRVersionFromMemory(&version, file.data, file.size) != TINYEXR_SUCCESS ||
        ParseEXRHeaderFromMemory(&header, &version, file.data, file.size, &reason) !=
            TINYEXR_SUCCESS) {
        refuse_exr(reply, reason);
        return;
    }
    const EXRBox2i box = header.data_window;
    if (!announce_size(reply, (int64_t)box.max_x - box.min_x + 1,
                       (int64_t)box.max_y - box.min_y + 1)) {
        return;
    }
    float *texels = NULL;
    int width = 0;
    int height = 0;
    if (LoadEXRFromMemory(&texels, &width, &height, file.data, file.size, &reason) !=
        TINYEXR_SUCCESS) {
        refuse_exr(reply, reason);
        return;
    }
    settle_alpha(texels, (size_t)width * (size_t)height, header.num_channels == 1);
    send_texels(reply, texels, width, height, sizeof *texels);
    free(texels);
}
