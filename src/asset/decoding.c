#include "asset/decoding.h"

#include "asset/read_limits.h"
#include "base/helper.h"

#include <stdlib.h>

static const ProcessUsage base_limits = {.seconds = READ_BASE_SECONDS, .bytes = READ_BASE_BYTES};

/* What each texel of an image adds to the limits. */
#define SECONDS_PER_TEXEL 1e-6
enum { BYTES_PER_TEXEL = 48 };

static Helper *send_job(uint32_t format, const Bytes *blocks, size_t count)
{
    Helper *decoder = helper_start("diorama-decode", base_limits);
    for (size_t i = 0; i < count; i++) {
        const double mib = (double)blocks[i].size / BYTES_PER_MIB;
        helper_allow(decoder,
                     (ProcessUsage){.seconds = READ_SECONDS_PER_MIB * mib,
                                    .bytes = READ_BYTES_PER_BYTE * (uint64_t)blocks[i].size});
    }
    DecodingJob job = {.format = format, .blocks = without_const(blocks), .count = count};
    wire_decoding_job(helper_request(decoder), NULL, &job);
    return decoder;
}

typedef struct ImageReception {
    Helper *decoder;
    size_t texel_size;
    Arena arena;
    DecodingNews news;
    void *texels;
} ImageReception;

static void receive_image(void *context)
{
    ImageReception *reception = context;
    Wire *reply = helper_reply(reception->decoder);
    DecodingNews *news = &reception->news;
    wire_decoding_news(reply, &reception->arena, news);
    if (reply->failed || news->refusal) {
        return;
    }
    const size_t count = (size_t)news->width * news->height;
    helper_allow(reception->decoder, (ProcessUsage){.seconds = SECONDS_PER_TEXEL * (double)count,
                                                    .bytes = BYTES_PER_TEXEL * (uint64_t)count});
    DecodingNews outcome = {0};
    wire_decoding_news(reply, &reception->arena, &outcome);
    news->refusal = outcome.refusal;
    if (!reply->failed && !outcome.refusal) {
        reception->texels = memory_alloc(count, reception->texel_size);
        wire_bytes(reply, reception->texels, count * reception->texel_size);
    }
}

/* Returns the texels, or null. */
static void *decode_image(uint32_t format, Bytes file, DecodingNews *size, Error *error)
{
    const size_t channel_size = format == DECODING_EXR ? sizeof(float) : sizeof(uint8_t);
    ImageReception reception = {.decoder = send_job(format, &file, 1),
                                .texel_size = IMAGE_CHANNELS * channel_size};
    const bool had_memory = memory_guard(receive_image, &reception);
    if (!helper_finish(reception.decoder, "the decoder", error)) {
        error_fill(error, error->fault, "cannot be decoded: %s", error->message);
        free(reception.texels);
        reception.texels = NULL;
    } else if (reception.news.refusal) {
        error_fill(error, FAULT_INPUT, "%s", reception.news.refusal);
    }
    arena_release(&reception.arena);
    if (!had_memory) {
        memory_exhausted(); /* Now that the decoder has been ended. */
    }
    *size = (DecodingNews){.width = reception.news.width, .height = reception.news.height};
    return reception.texels;
}

Image *decoding_webp(uint64_t key, Bytes file, bool srgb, Error *error)
{
    DecodingNews size;
    void *levels = decode_image(DECODING_WEBP, file, &size, error);
    if (!levels) {
        return NULL;
    }
    Image *image = image_create(key, srgb ? IMAGE_SRGB : IMAGE_LINEAR, size.width, size.height);
    image_take_mip(image, levels);
    return image;
}

Image *decoding_exr(uint64_t key, Bytes file, Error *error)
{
    DecodingNews size;
    float *texels = decode_image(DECODING_EXR, file, &size, error);
    if (!texels) {
        return NULL;
    }
    const FloatImage floats = {.width = size.width, .height = size.height, .texels = texels};
    Image *image = image_from_floats(key, &floats);
    free(texels);
    return image;
}

typedef struct MeshReception {
    Wire *reply;
    Arena *arena;
    DracoMesh *meshes;
    size_t count;
} MeshReception;

static void receive_meshes(void *context)
{
    const MeshReception *reception = context;
    for (size_t i = 0; i < reception->count; i++) {
        wire_draco_mesh(reception->reply, reception->arena, &reception->meshes[i]);
    }
}

bool decoding_draco(Arena *arena, const Bytes *blocks, size_t count, DracoMesh *out, Error *error)
{
    Helper *decoder = send_job(DECODING_DRACO, blocks, count);
    MeshReception reception = {
        .reply = helper_reply(decoder), .arena = arena, .meshes = out, .count = count};
    const bool had_memory = memory_guard(receive_meshes, &reception);
    const bool ok = helper_finish(decoder, "the decoder", error);
    if (!had_memory) {
        memory_exhausted();
    }
    return ok;
}
