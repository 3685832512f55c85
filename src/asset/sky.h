/* A sky as one panorama, with the blurred copies that light a scene.
 *
 * In a panorama v runs from +Y down, and u = 0.5 looks along +Z, increasing toward +X. */
#ifndef ASSET_SKY_H
#define ASSET_SKY_H

#include "asset/image.h"
#include "base/geometry.h"
#include "shared/levels.h"

typedef struct Sky {
    Shared shared;
    const Image *panorama;
    const Image *reflections; /* Mip n is for roughness (n + 1) / 5. Null if it lights nothing. */
    const Image *irradiance;  /* What a white matte surface shows, by its normal. Likewise. */
} Sky;

Image *sky_from_faces(uint64_t key, const Image *const faces[6]); /* Square, and of one size. */
Image *sky_from_gradient(uint64_t key, Vec3 zenith, Vec3 horizon, Vec3 ground);
Sky *sky_create(uint64_t key, const Image *panorama, bool lights_scene);

#endif
