// Reads what raster/ambient_occlusion.hlsl found.
#pragma once
#include "lights.hlsli"
#include "shared/openness.h"

#ifdef HAS_OPENNESS
Texture2D<uint4> openness_image : DIORAMA_REGISTER(t, SLOT_OPENNESS);

// Takes whichever of the pixel's two surfaces is nearer its own depth. One that is near neither,
// such as a pane of glass, is left open.
float ambient_openness(float2 pixel, float3 relative)
{
    float openness = 1;
    [branch] if (lighting.occlusion_radius > 0) {
        uint2 words = openness_image.Load(int3((int2)pixel, 0)).xy;
        float depth = dot(relative, view.forward);
        float2 apart = abs(asfloat(words & ~(uint)OPENNESS_MASK) - depth);
        float rounding = abs(depth) / 4096;
        uint word = apart.x <= apart.y + rounding ? words.x : words.y;
        bool is_near = min(apart.x, apart.y) < lighting.occlusion_radius / 4 + rounding;
        openness = is_near ? (float)(word & OPENNESS_MASK) / OPENNESS_MASK : 1;
    }
    return openness;
}
#endif
