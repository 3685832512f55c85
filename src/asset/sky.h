/* A sky as one panorama, with the blurred copies that light a scene.
 *
 * In a panorama v runs from +Y down, and u = 0.5 looks along +Z, increasing toward +X. */
#ifndef ASSET_SKY_H
#define ASSET_SKY_H

#include "asset/image.h"
#include "base/geometry.h"
#include "shared/levels.h"

enum { CUBE_FACE_COUNT = 6 };

/* Let go of one with shared_release. */
typedef struct Sky {
    Shared shared;
    const Image *panorama;
    /* Each is null if its description has no use for it. They have the panorama's scale. */
    const Image *reflections; /* Its mips are for the SKY_ROUGHNESS_LEVELS. */
    const Image *irradiance;  /* What a white matte surface shows, by its normal. */
} Sky;

/* Each makes a panorama with its mips. The faces are square and of one size, and go +X, -X, +Y, -Y,
 * +Z, -Z. The colours are linear. */
Image *sky_from_faces(uint64_t key, const Image *const faces[CUBE_FACE_COUNT]);
Image *sky_from_gradient(uint64_t key, Vec4 zenith, Vec4 horizon, Vec4 ground);

typedef struct SkyDesc {
    const Image *panorama; /* With its mips. The sky may keep a reference. */
    Vec4 soft_boxes;       /* What a studio's add, in front of a gradient; zero for none. */
    bool lights_scene, is_seen_blurred;
} SkyDesc;

Sky *sky_create(uint64_t key, const SkyDesc *desc);

#endif
