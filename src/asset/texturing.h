/* What a mesh's texture coordinates show. A simpler mesh may let them slide only where that makes
 * no difference. */
#ifndef ASSET_TEXTURING_H
#define ASSET_TEXTURING_H

#include "asset/image.h"
#include "asset/model.h"

enum { UV_SETS = 2, MOST_COMPARED_MAPS = 8 };

typedef struct ShownMap {
    const Image *image; /* Borrowed. */
    MapSampling sampling;
} ShownMap;

/* Zeroed shows nothing. */
typedef struct Texturing {
    bool shows_anything; /* As a shader may. Every slide then counts, and `maps` does not. */
    ShownMap maps[MOST_COMPARED_MAPS];
    uint32_t map_count;
} Texturing;

void texturing_add_map(Texturing *texturing, ShownMap map);
uint64_t texturing_hash(uint64_t seed, const Texturing *texturing);

static inline bool texturing_shows(const Texturing *texturing)
{
    return texturing->shows_anything || texturing->map_count > 0;
}

/* The greatest difference, from 0 to 1, in any channel of any map between two points. Each is both
 * sets of coordinates. The maps are blurred by `blur`, a distance in the coordinates of each set.
 */
float texturing_contrast(const Texturing *texturing, Vec4 first, Vec4 second,
                         const float blur[UV_SETS]);

#endif
