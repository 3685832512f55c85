/* From a pixel's exposed light to its levels in the picture, on the CPU.
 *
 * These are the sums of shaders/post/finish.hlsl and tone.hlsli, for one sample. They only steer a
 * search, whose results are always judged by a real picture. */
#ifndef STUDIO_MATCH_FINISHING_H
#define STUDIO_MATCH_FINISHING_H

#include "scene/scene.h"

typedef struct Finishing {
    uint32_t tone_map;
    bool encodes, is_transparent;
} Finishing;

Finishing finishing_of(const Scene *scene);
/* From 0 to 255, and not rounded. `cover` is how much of the pixel the scene fills. */
Vec3 finishing_levels(Finishing finishing, Vec3 light, float cover);

#endif
