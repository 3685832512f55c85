/* Has the decoder unpack WebP, EXR and Draco. It is a helper, so a bad file can do no harm. */
#ifndef ASSET_DECODING_H
#define ASSET_DECODING_H

#include "asset/decoding_wire.h"
#include "asset/image.h"

/* As image_decode. */
Image *decoding_webp(uint64_t key, Bytes file, bool srgb, Error *error);
Image *decoding_exr(uint64_t key, Bytes file, Error *error);

/* Fills in one mesh for each block, in the arena. It fails only if the decoder does: a block that
 * is refused gives a mesh with no vertices. */
bool decoding_draco(Arena *arena, const Bytes *blocks, size_t count, DracoMesh *out, Error *error);

#endif
