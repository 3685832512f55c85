/* Where each light's shadow is in the atlas. src/frame/shadows.c fills it in. */
#ifndef DIORAMA_SHARED_SHADOWS_H
#define DIORAMA_SHARED_SHADOWS_H

#include "shared/prelude.h"

#define SHADOW_CASCADES 4   /* The tiles of a directional light, the finest first. */
#define SHADOW_CUBE_FACES 6 /* Those of a point light: +X, -X, +Y, -Y, +Z and -Z. */
#define MAX_SHADOW_TILES 96
#define SHADOW_FILTER_ROOM 6 /* The texels that a cascade must have to spare round a point. */

struct ShadowTile {
    float4 rows[4]; /* From a relative position to the tile's (u, v, depth). */
    float2 corner;  /* In the atlas's coordinates, as is the size. */
    float2 extent;
    float world_texel;    /* A texel's width in the world; at distance 1, in perspective. */
    float tile_texel;     /* And in the tile's own coordinates. */
    float position_error; /* The rounding to allow for. */
    uint is_cube_face;
    uint penumbra_layer; /* Its light's, or 0 if that has no size. */
    float3 unused;
};

struct ShadowConstants {
    float4 spare;
    struct ShadowTile tiles[MAX_SHADOW_TILES];
    float longest_shadow; /* How far off a sun with a disc looks for what casts one. */
};

#endif
