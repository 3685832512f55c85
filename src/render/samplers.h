/* The samplers that every shader has, whatever is bound. */
#ifndef RENDER_SAMPLERS_H
#define RENDER_SAMPLERS_H

#include "gpu/gpu.h"

void samplers_set_fixed(Gpu *gpu);

#endif
