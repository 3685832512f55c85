// A share of a light and its weight, as shared/penumbra.h stores them.
#pragma once
#include "shared/penumbra.h"

uint pack_penumbra(float2 share_and_weight)
{
    uint2 halves = (uint2)round(saturate(share_and_weight) * PENUMBRA_HALF_MASK);
    return halves.x | halves.y << PENUMBRA_HALF_BITS;
}

float2 unpack_penumbra(uint word)
{
    return float2(word & PENUMBRA_HALF_MASK, word >> PENUMBRA_HALF_BITS) / PENUMBRA_HALF_MASK;
}
