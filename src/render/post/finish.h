/* The passes that read every sample of an image, and write one value a pixel. */
#ifndef RENDER_POST_FINISH_H
#define RENDER_POST_FINISH_H

#include "render/pass.h"

typedef struct FinishPass {
    FrameResource linear, picture;
} FinishPass;

/* Linear light, and what has yet to be done to it. */
typedef struct LinearLight {
    GpuResource *image; /* Its alpha is how much of a pixel the scene covers. */
    uint32_t samples;
    float exposure;    /* 1 once it is exposed. */
    Vec3 background;   /* To put behind it; black once that is done. */
    GpuResource *glow; /* To add to it; or null. */
    float glow_strength;
} LinearLight;

/* Wraps what a pass has made of resolved light: a 16-bit float image, with one sample a pixel. It
 * has no exposure, background or glow left to get. */
LinearLight light_in(GpuResource *image);

typedef enum Edges {
    EDGES_EXACT,    /* A pixel is the plain average of its samples. */
    EDGES_SOFTENED, /* Bright samples weigh less, for light that will be tone-mapped. */
} Edges;

/* Applies the exposure, the background and the glow, and averages the samples. Every call writes
 * the same texture, so the result lasts until the next, and cannot be resolved again. */
LinearLight finish_resolve(FinishPass *pass, const PassContext *context, const LinearLight *light,
                           Edges edges);
/* The same, into the caller's own GPU_RGBA16F image from pass_full_image. */
void finish_resolve_into(GpuResource *target, const PassContext *context, const LinearLight *light,
                         Edges edges);

/* These two return the picture. The second is for a target that holds its levels already. */
GpuResource *finish_tone_map(FinishPass *pass, const PassContext *context,
                             const LinearLight *light);
GpuResource *finish_average(FinishPass *pass, const PassContext *context, GpuResource *levels,
                            uint32_t samples);

#endif
