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

/* Light in a 16-bit float image of one sample a pixel, to which all of that has been done. */
LinearLight light_in(GpuResource *image);

typedef enum Edges {
    EDGES_EXACT,    /* A pixel is the plain average of its samples. */
    EDGES_SOFTENED, /* Bright samples weigh less, for light that will be tone-mapped. */
} Edges;

/* Does all that, and averages the samples. Each call writes the same image. */
LinearLight finish_resolve(FinishPass *pass, const PassContext *context, const LinearLight *light,
                           Edges edges);

/* These two return the picture. The second is for a target that holds its levels already. */
GpuResource *finish_tone_map(FinishPass *pass, const PassContext *context,
                             const LinearLight *light);
GpuResource *finish_average(FinishPass *pass, const PassContext *context, GpuResource *levels,
                            uint32_t samples);

#endif
