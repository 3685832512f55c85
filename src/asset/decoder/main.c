/* diorama-decode: the helper that runs libwebp, tinyexr and Draco. decoding_wire.h says what it is
 * sent, and replies. The process ends with the reply, so nothing is released. */
#include "asset/decoder/draco.h"
#include "asset/decoder/images.h"
#include "base/helper.h"
#include "base/parallel.h"

typedef struct Decoder {
    Arena arena;
    DecodingJob job;
    DracoMesh *meshes; /* One for each block. */
} Decoder;

static void unpack_block(void *context, size_t index)
{
    const Decoder *decoder = context;
    const Bytes block = decoder->job.blocks[index];
    decoder->meshes[index] = draco_unpack(block.data, block.size);
}

static void serve(Wire *request, Wire *reply)
{
    static Decoder decoder; /* Being static, it is no leak. */
    const DecodingJob *job = &decoder.job;
    wire_decoding_job(request, &decoder.arena, &decoder.job);
    if (request->failed || job->count == 0) {
        return;
    }
    if (job->format == DECODING_WEBP) {
        reply_with_webp(reply, job->blocks[0]);
    } else if (job->format == DECODING_EXR) {
        reply_with_exr(reply, job->blocks[0]);
    } else {
        decoder.meshes = NEW(DracoMesh, job->count);
        parallel_for(job->count, unpack_block, &decoder);
        for (size_t i = 0; i < job->count; i++) {
            wire_draco_mesh(reply, NULL, &decoder.meshes[i]);
        }
    }
}

int main(void)
{
    return helper_serve(serve);
}
