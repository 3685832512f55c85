/* Makes a mesh's levels of detail, down to a handful of triangles. */
#ifndef ASSET_MESH_LEVELS_H
#define ASSET_MESH_LEVELS_H

#include "asset/binding.h"
#include "asset/texturing.h"

/* A copy with simpler levels, each with the error that mesh_error.h measures. */
/* `bending` may be null. With one, the errors hold in its poses, in the units of what they give. */
Mesh *mesh_simplify(const Mesh *source, const Texturing *texturing, const Bending *bending,
                    uint64_t key);

#endif
