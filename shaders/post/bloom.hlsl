// Bloom: what is brighter than 1 is halved in size several times, then summed back up.
#include "samplers.hlsli"
#include "screen.hlsl"
#include "shared/post.h"
#include "view.hlsli"

ConstantBuffer<BloomConstants> bloom : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Texture2D source : DIORAMA_REGISTER(t, SLOT_INPUT);

// So many of the source's texels from the point.
float3 tap(ScreenPoint p, float x, float y)
{
    float2 uv = p.uv + float2(x, y) * bloom.source_texel;
    float3 color = source.SampleLevel(linear_clamp, uv, 0).rgb;
    return color * saturate(1 - bloom.threshold / max(largest(color), 1e-6));
}

// The dual filter of Bjorge, "Bandwidth-Efficient Rendering", 2015.
float4 down_main(ScreenPoint p) : SV_Target
{
    float3 sum = 4 * tap(p, 0, 0) + tap(p, -1, -1) + tap(p, 1, -1) + tap(p, -1, 1) + tap(p, 1, 1);
    return float4(sum / 8, 0);
}

float4 up_main(ScreenPoint p) : SV_Target
{
    float3 sides = tap(p, -1, 0) + tap(p, 1, 0) + tap(p, 0, -1) + tap(p, 0, 1);
    float3 corners = tap(p, -0.5, -0.5) + tap(p, 0.5, -0.5) + tap(p, -0.5, 0.5) + tap(p, 0.5, 0.5);
    return float4((sides + 2 * corners) / 12, 0);
}
