// Reads what raster/soft_shadows.hlsl found.
#pragma once
#include "penumbra_words.hlsli"
#include "shadows.hlsli"

#ifdef HAS_SOFT
Texture2DArray<uint> penumbras : DIORAMA_REGISTER(t, SLOT_PENUMBRAS);

// In pixels' widths. A point that is so far in depth from every surface around it is on none of
// them, and from half as far it starts to lose their shadows.
static const float ANOTHER_SURFACE = 16;

// The pixel whose soft shadows a point takes, and how far it trusts them, from 0 to 1.
struct PenumbraPixel {
    int2 pixel;
    float trust;
};

float pixels_apart(int2 pixel, float depth)
{
    float stored = asfloat(penumbras.Load(int4(pixel, PENUMBRA_DEPTH_LAYER, 0)));
    return abs(stored - depth) / pixel_width(depth);
}

// Along an edge, a pixel also shows a surface that misses its middle. A neighbour then has that.
PenumbraPixel find_penumbra_pixel(int2 own, float3 relative)
{
    float depth = dot(relative, view.forward);
    PenumbraPixel found = {own, 0};
    float least = pixels_apart(own, depth);
    uint neighbour_count = least > 1 ? 9 : 0;
    [loop] for (uint i = 0; i < neighbour_count; i++) {
        int2 pixel = clamp(own + (int2)uint2(i % 3, i / 3) - 1, 0, (int2)view.size - 1);
        float apart = pixels_apart(pixel, depth);
        found.pixel = apart < least ? pixel : found.pixel;
        least = min(least, apart);
    }
    found.trust = saturate(2 - 2 * least / ANOTHER_SURFACE);
    return found;
}

// `sharp` is the shadow that a light of no size would give.
float soften_shadow(GpuLight light, PenumbraPixel from, float sharp)
{
    uint layer = shadows.tiles[(uint)light.first_shadow].penumbra_layer;
    float2 soft = unpack_penumbra(penumbras.Load(int4(from.pixel, layer, 0)));
    return layer != PENUMBRA_DEPTH_LAYER ? lerp(sharp, soft.x, soft.y * from.trust) : sharp;
}
#endif
