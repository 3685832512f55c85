/* A bridge to Draco, which is C++. */
#ifndef ASSET_DECODER_DRACO_H
#define ASSET_DECODER_DRACO_H

#include "asset/draco_mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It has no vertices if the block is damaged. Its memory is never released. */
DracoMesh draco_unpack(const uint8_t *block, size_t size);

#ifdef __cplusplus
}
#endif

#endif
