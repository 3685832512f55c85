// How much of a light reaches a point, from the shadow atlas.
#pragma once
#include "lights.hlsli"

static const uint CASCADES = 4, SHADOW_ROWS = 6;

// A view is four rows that take a relative position to its tile's (u, v, depth); then the tile's
// corner and size in the atlas; then a texel's width in the world (at distance 1, in perspective),
// its width in the tile, and the error to allow for in positions.
cbuffer Shadows : register(b3, space1) {
    float4 shadow_rows[96 * SHADOW_ROWS];
};

Texture2D<float> shadow_atlas : register(t5, space1);
SamplerComparisonState shadow_sampler : register(s11, space1);

float4 shadow_project(uint at, float4 v)
{
    return float4(dot(shadow_rows[at], v), dot(shadow_rows[at + 1], v), dot(shadow_rows[at + 2], v),
                  dot(shadow_rows[at + 3], v));
}

uint shadow_view(Light light, float3 relative)
{
    uint first = (uint)light.first_shadow, view = 0;
    float3 d = relative - light.relative, size = abs(d);
    if (light.type == LIGHT_DIRECTIONAL) {
        // The finest cascade that holds the point with room for the filter.
        [loop] for (; view < CASCADES - 1; view++) {
            uint at = (first + view) * SHADOW_ROWS;
            float3 place = shadow_project(at, float4(relative, 1)).xyz;
            float2 uv = abs(place.xy - 0.5);
            if (max(uv.x, uv.y) < 0.5 - 6 * shadow_rows[at + 5].y && place.z > 0) {
                break;
            }
        }
    } else if (shadow_rows[first * SHADOW_ROWS + 5].w != 0) { // It has the six faces of a cube.
        view = size.x >= max(size.y, size.z) ? (d.x < 0 ? 1 : 0) : size.y >= size.z ? (d.y < 0 ? 3 : 2) : (d.z < 0 ? 5 : 4);
    }
    return (first + view) * SHADOW_ROWS;
}

// No bias is tuned. Each tap compares with the depth of the surface's own plane at that tap (Isidoro,
// "Shadow Mapping: GPU-based Tips and Techniques", 2006), and the point is lifted off the surface by
// the one texel that bilinear comparison still reaches across.
float shadow_factor(Light light, float3 relative, float reach, float3 normal, float3 to_light)
{
    uint at = shadow_view(light, relative);
    float4 tile = shadow_rows[at + 4], texel = shadow_rows[at + 5];
    float width = texel.x * shadow_project(at, float4(relative, 1)).w;
    float NoL = saturate(dot(normal, to_light));
    // It is lifted by the rounding in positions too. The scene's worst may be that of some distant
    // thing, so past a quarter of a texel only this triangle's counts, whose corners are `reach` away.
    float rounding = max(min(texel.z, 0.25 * width), reach * 1.6e-6);
    float3 lift = normal * (width * (1.5 * sqrt(1 - NoL * NoL) + 0.25) + rounding);
    float4 center = shadow_project(at, float4(relative + lift, 1));
    float3 p = center.xyz / center.w;

    float3 side = unit(cross(normal, abs(normal.y) < 0.9 ? float3(0, 1, 0) : float3(1, 0, 0)));
    float4 a = shadow_project(at, float4(side, 0)), b = shadow_project(at, float4(cross(normal, side), 0));
    float3 plane = cross(a.xyz - p * a.w, b.xyz - p * b.w);
    // At grazing angles the plane is no guide to a curved surface, so its pull fades.
    float2 slope = abs(plane.z) > 0 ? -plane.xy / plane.z * saturate(NoL * 8) : 0;

    float lit = 0;
    [loop] for (uint tap = 0; tap < 9; tap++) {
        float2 offset = (float2(tap % 3, tap / 3) - 1) * texel.y;
        float2 uv = clamp(p.xy + offset, texel.y, 1 - texel.y);
        lit += shadow_atlas.SampleCmpLevelZero(shadow_sampler, tile.xy + uv * tile.zw, max(p.z + dot(slope, offset), 0));
    }
    return center.w > 0 && all(abs(p.xy - 0.5) <= 0.5) ? lit / 9 : 1;
}
