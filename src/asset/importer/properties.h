/* Reads the properties of assimp's materials. Each of its AI_MATKEY_ macros gives three arguments:
 * `key`, `type` and `index`. */
#ifndef ASSET_IMPORTER_PROPERTIES_H
#define ASSET_IMPORTER_PROPERTIES_H

#include "format/color.h"

#include <assimp/material.h>

/* The fallback is for one that is absent, or not finite. */
static inline float property_number(const struct aiMaterial *material, const char *key,
                                    unsigned type, unsigned index, float fallback)
{
    float value = 0;
    const enum aiReturn result = aiGetMaterialFloatArray(material, key, type, index, &value, NULL);
    return result == aiReturn_SUCCESS && isfinite(value) ? value : fallback;
}

/* Linear, opaque and not negative. */
static inline Color property_color(const struct aiMaterial *material, const char *key,
                                   unsigned type, unsigned index, float fallback_grey)
{
    struct aiColor4D color = {.r = fallback_grey, .g = fallback_grey, .b = fallback_grey, .a = 1};
    aiGetMaterialColor(material, key, type, index, &color);
    return (Color){.value = {fmaxf(color.r, 0), fmaxf(color.g, 0), fmaxf(color.b, 0), 1}};
}

#endif
