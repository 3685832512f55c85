/* Draws one instance at one pixel with the picture's own lighting code, which writes down each
 * term. shaders/shared/inspect.h describes the rows of the answer. */
#ifndef RENDER_RASTER_PROBE_H
#define RENDER_RASTER_PROBE_H

#include "render/raster/backdrops.h"
#include "render/raster/meshes.h"
#include "shared/inspect.h"

typedef struct ProbePass {
    FrameResource rows, target;
} ProbePass;

typedef struct ProbeRequest {
    uint32_t x, y;
    struct Identity identity; /* Of what the pixel shows. */
} ProbeRequest;

/* The square of four pixels that a GPU shades together. Drawing the whole of it makes textures
 * filter as they did in the picture. */
enum { QUAD_SIDE = 2 };
GpuRect probe_quad(uint32_t x, uint32_t y);

size_t probe_row_count(const FrameData *frame);

/* Returns a buffer of the rows. */
GpuResource *probe_draw(ProbePass *pass, const PassContext *context, const Geometry *geometry,
                        const Lighting *lighting, const BackdropsPass *backdrops,
                        const ProbeRequest *request);

#endif
