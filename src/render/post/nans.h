/* Counts the pixels where a user's shader gave NaN, from the marks that view.hlsli describes. */
#ifndef RENDER_POST_NANS_H
#define RENDER_POST_NANS_H

#include "render/pass.h"

typedef struct NansPass {
    FrameResource tally;
} NansPass;

typedef struct NanTally {
    uint32_t count;
    uint32_t x, y; /* Of the first. One that is marked all over comes before the others. */
} NanTally;

/* `image` is as large as the picture. This waits for the GPU. */
bool nans_count(NansPass *pass, const PassContext *context, GpuResource *image, uint32_t samples,
                NanTally *out, Error *error);

#endif
