/* Draws which instance each pixel of a part of the picture shows. */
#ifndef RENDER_RASTER_IDENTITY_H
#define RENDER_RASTER_IDENTITY_H

#include "render/raster/cull.h"
#include "shared/inspect.h"

typedef struct IdentityPass {
    FrameResource identities, depth;
} IdentityPass;

/* Returns a texture of the area's size, with a struct Identity for each pixel. */
GpuResource *identity_draw(IdentityPass *pass, const PassContext *context, const Geometry *geometry,
                           Culler *culler, GpuRect area);

#endif
