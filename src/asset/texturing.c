#include "asset/texturing.h"

#include <stdlib.h>

static uint64_t map_key(uint64_t seed, const ShownMap *map)
{
    return HASH_VALUE(HASH_VALUE(seed, map->image->shared.key), map->sampling);
}

void texturing_add_map(Texturing *texturing, ShownMap map)
{
    for (uint32_t i = 0; i < texturing->map_count; i++) {
        if (map_key(0, &texturing->maps[i]) == map_key(0, &map)) {
            return;
        }
    }
    /* An image of floats has no greatest difference. */
    if (texturing->map_count == MOST_COMPARED_MAPS || map.image->format == IMAGE_HALF) {
        texturing->shows_anything = true;
        return;
    }
    texturing->maps[texturing->map_count] = map;
    texturing->map_count++;
}

uint64_t texturing_hash(uint64_t seed, const Texturing *texturing)
{
    uint64_t key = HASH_VALUE(seed, texturing->shows_anything);
    for (uint32_t i = 0; i < texturing->map_count && !texturing->shows_anything; i++) {
        key = map_key(key, &texturing->maps[i]);
    }
    return key;
}

/* The coarsest whose texels are no wider than the blur. */
static Mip choose_mip(const ShownMap *map, float blur)
{
    const float *u_row = map->sampling.uv_from_mesh[0];
    const float *v_row = map->sampling.uv_from_mesh[1];
    const float across = (fabsf(u_row[0]) + fabsf(u_row[1])) * (float)map->image->width;
    const float down = (fabsf(v_row[0]) + fabsf(v_row[1])) * (float)map->image->height;
    uint32_t level = 0;
    float texels = blur * MIN(across, down);
    while (texels >= 2 && level + 1 < map->image->mip_count) {
        texels /= 2;
        level++;
    }
    return image_mip(map->image, level);
}

static size_t texel_along(const float row[3], const float uv[2], uint32_t wrap, uint32_t size)
{
    float at = row[0] * uv[0] + row[1] * uv[1] + row[2];
    if (wrap == WRAP_REPEAT) {
        at -= floorf(at);
    } else if (wrap == WRAP_MIRROR) {
        at = fabsf(at - 2 * floorf(at / 2 + 0.5F));
    }
    const float texel = at > 0 ? at * (float)size : 0; /* A NaN is not. */
    return (size_t)MIN(texel, (float)(size - 1));
}

static const uint8_t *texel_at(const ShownMap *map, Mip mip, Vec4 uvs)
{
    const MapSampling *sampling = &map->sampling;
    const float *uv = &uvs.raw[2 * (size_t)sampling->uv_set];
    const size_t x = texel_along(sampling->uv_from_mesh[0], uv, sampling->wrap_u, mip.width);
    const size_t y = texel_along(sampling->uv_from_mesh[1], uv, sampling->wrap_v, mip.height);
    return (const uint8_t *)mip.texels + (y * mip.width + x) * IMAGE_CHANNELS;
}

float texturing_contrast(const Texturing *texturing, Vec4 first, Vec4 second,
                         const float blur[UV_SETS])
{
    if (texturing->shows_anything) {
        return 1;
    }
    int most = 0;
    for (uint32_t i = 0; i < texturing->map_count; i++) {
        const ShownMap *map = &texturing->maps[i];
        const Mip mip = choose_mip(map, blur[map->sampling.uv_set]);
        const uint8_t *a = texel_at(map, mip, first);
        const uint8_t *b = texel_at(map, mip, second);
        for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
            most = MAX(most, abs(a[channel] - b[channel]));
        }
    }
    return (float)most / UINT8_MAX;
}
