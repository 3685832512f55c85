/* What the decoder is sent, and what it replies.
 *
 * For an image it sends news of the size, then news of the outcome, and then RGBA texels: bytes for
 * WebP, and floats for EXR. A refusal ends the reply. For Draco it sends a mesh for each block. */
#ifndef ASSET_DECODING_WIRE_H
#define ASSET_DECODING_WIRE_H

#include "asset/draco_mesh.h"
#include "base/wire.h"

enum { DECODING_WEBP, DECODING_EXR, DECODING_DRACO };

typedef struct DecodingJob {
    uint32_t format;
    Bytes *blocks; /* An image has one. */
    size_t count;
} DecodingJob;

typedef struct DecodingNews {
    const char *refusal; /* Or null. It continues a sentence that names the file. */
    uint32_t width, height;
} DecodingNews;

void wire_decoding_job(Wire *wire, Arena *arena, DecodingJob *job);
void wire_decoding_news(Wire *wire, Arena *arena, DecodingNews *news);
void wire_draco_mesh(Wire *wire, Arena *arena, DracoMesh *mesh); /* Its sizes are checked. */

#endif
