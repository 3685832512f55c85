// What glass shows: its backdrop, where a refracted ray leaves it, blurred as it is rough.
#pragma once
#include "pbr_layers.hlsli"
#include "shared/backdrop.h"

#ifdef HAS_LAYERS
Texture2D sharp_backdrop : DIORAMA_REGISTER(t, SLOT_BACKDROP);
Texture2D blurred_backdrop : DIORAMA_REGISTER(t, SLOT_BLURRED_BACKDROP);

// The roughest glass blurs by this share of the picture's height. How far off the things behind it
// are is not known.
static const float WIDEST_BLUR = 0.15;

// `texel` is in the level's own texels. A tap stays inside its level.
float4 tap_level(float2 texel, float2 size, float left)
{
    float2 whole = float2(view.size.x + BLURRED_LEVELS, max(floor(view.size.y / 2), 1));
    float2 inside = clamp(texel, 0.5, size - 0.5);
    return blurred_backdrop.SampleLevel(linear_clamp, (inside + float2(left, 0)) / whole, 0);
}

// Four taps hide the grid of a small level. shared/backdrop.h has the layout.
float4 read_level(float2 uv, float level)
{
    float2 size = max(floor(view.size / round(exp2(level))), 1);
    float left = view.size.x - floor(view.size.x / round(exp2(level - 1))) + level - 1;
    float2 texel = uv * size;
    return (tap_level(texel + float2(-0.5, -0.5), size, left) +
            tap_level(texel + float2(0.5, -0.5), size, left) +
            tap_level(texel + float2(-0.5, 0.5), size, left) +
            tap_level(texel + float2(0.5, 0.5), size, left)) / 4;
}

// A mix of the two levels on either side of this one. A software driver skips only a loop of no
// turns.
float4 read_backdrop(float2 uv, float level)
{
    float4 sum = sharp_backdrop.SampleLevel(linear_clamp, uv, 0) * saturate(1 - level);
    [loop] for (float near_by = max(floor(level), 1); near_by <= ceil(level); near_by++) {
        sum += read_level(uv, near_by) * (1 - abs(near_by - level));
    }
    return sum;
}

// Its alpha is how much of it the scene covers.
float4 behind_glass(Surface s, Layers layers, float3 relative, float3 E)
{
    float3 ray = refract(-E, s.normal, 1 / max(layering.ior, 1));
    float4 leaves_at = to_clip(float4(relative + ray * layers.thickness, 1));
    float2 uv = leaves_at.xy / max(leaves_at.w, 1e-20) * float2(0.5, -0.5) + 0.5;
    float blur_pixels = frosting_alpha(s) * WIDEST_BLUR * view.size.y;
    return read_backdrop(saturate(uv), min(log2(max(blur_pixels, 1)), BLURRED_LEVELS));
}
#endif
