#include "render/samplers.h"

void samplers_set_fixed(Gpu *gpu)
{
    static const GpuFixedSampler samplers[] = {
        {.space = BUILTIN_SPACE, .slot = 8},
        {.space = BUILTIN_SPACE, .slot = 9, .wrap_u = GPU_WRAP_CLAMP, .wrap_v = GPU_WRAP_CLAMP},
        {.space = BUILTIN_SPACE, .slot = 10, .wrap_v = GPU_WRAP_CLAMP},
        {.space = BUILTIN_SPACE,
         .slot = 11,
         .wrap_u = GPU_WRAP_CLAMP,
         .wrap_v = GPU_WRAP_CLAMP,
         .compares_depth = true},
        /* A sampler that a user's shader declares for itself is one of these. */
        {.space = USER_SPACE, .slot = 0},
        {.space = USER_SPACE, .slot = 1},
        {.space = USER_SPACE, .slot = 2},
        {.space = USER_SPACE, .slot = 3},
    };
    gpu_set_fixed_samplers(gpu, samplers, COUNT_OF(samplers));
}
