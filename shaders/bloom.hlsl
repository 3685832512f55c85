// Bloom: what is brighter than 1 is halved in size several times, then summed back up.
#include "samplers.hlsli"
#include "screen.hlsl"
#include "view.hlsli"

cbuffer Bloom : register(b1, space1) {
    float2 source_texel;
    float threshold;
};

Texture2D source : register(t17, space1);

float3 tap(ScreenPoint p, float x, float y)
{
    float3 color = source.SampleLevel(linear_clamp, p.uv + float2(x, y) * source_texel, 0).rgb;
    return color * saturate(1 - threshold / max(largest(color), 1e-6));
}

// The dual filter of Bjorge, "Bandwidth-Efficient Rendering", 2015.
float4 down_main(ScreenPoint p) : SV_Target
{
    return float4((4 * tap(p, 0, 0) + tap(p, -1, -1) + tap(p, 1, -1) + tap(p, -1, 1) + tap(p, 1, 1)) / 8, 0);
}

float4 up_main(ScreenPoint p) : SV_Target
{
    float3 sides = tap(p, -1, 0) + tap(p, 1, 0) + tap(p, 0, -1) + tap(p, 0, 1);
    float3 corners = tap(p, -0.5, -0.5) + tap(p, 0.5, -0.5) + tap(p, -0.5, 0.5) + tap(p, 0.5, 0.5);
    return float4((sides + 2 * corners) / 12, 0);
}
