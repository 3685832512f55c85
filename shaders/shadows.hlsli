// How much of a light reaches a point, from the shadow atlas. The surface must face the light: one
// that faces away is in its own shadow, with an edge as jagged as the texels.
#pragma once
#include "lights.hlsli"
#include "shared/shadows.h"

// What every light's shadow needs of a point.
struct Receiver {
    float3 relative;
    float reach;        // As in Varyings.
    float3 side, ahead; // Unit vectors in the surface.
};

Receiver make_receiver(float3 relative, float reach, float3 normal)
{
    float3 side = any_side_of(normal);
    Receiver receiver = {relative, reach, side, cross(normal, side)};
    return receiver;
}

#ifdef HAS_SHADOWS
#ifndef SLOT_OF_SHADOW_CONSTANTS
#define SLOT_OF_SHADOW_CONSTANTS CONSTANTS_SHADOWS
#endif
ConstantBuffer<ShadowConstants> shadows : DIORAMA_REGISTER(b, SLOT_OF_SHADOW_CONSTANTS);
Texture2D<float> shadow_atlas : DIORAMA_REGISTER(t, SLOT_SHADOWS);
SamplerComparisonState shadow_sampler : DIORAMA_REGISTER(s, SAMPLER_SHADOW);

static const uint FILTER_SIDE = 3; // In taps, a texel apart.
// A float, since vkd3d's compiler gives a wrong result for a float minus a uint.
static const float MIDDLE_TAP = FILTER_SIDE / 2;
static const float ROUNDING = 1.6e-6; // Of a position, as a share of its distance from the eye.

float4 shadow_project(uint tile, float4 v)
{
    return float4(dot(shadows.tiles[tile].rows[0], v), dot(shadows.tiles[tile].rows[1], v),
                  dot(shadows.tiles[tile].rows[2], v), dot(shadows.tiles[tile].rows[3], v));
}

// The finest that holds the point with room for the filter; or else the last.
uint find_cascade(uint first_tile, float3 relative)
{
    uint cascade = 0;
    [loop] for (; cascade < SHADOW_CASCADES - 1; cascade++) {
        uint tile = first_tile + cascade;
        float3 place = shadow_project(tile, float4(relative, 1)).xyz;
        float2 from_middle = abs(place.xy - 0.5);
        float limit = 0.5 - SHADOW_FILTER_ROOM * shadows.tiles[tile].tile_texel;
        if (max(from_middle.x, from_middle.y) < limit && place.z > 0) {
            break;
        }
    }
    return cascade;
}

uint find_cube_face(float3 from_light)
{
    float3 size = abs(from_light);
    uint3 faces = uint3(0, 2, 4) + (from_light < 0 ? 1 : 0);
    uint y_or_z = size.y >= size.z ? faces.y : faces.z;
    return size.x >= max(size.y, size.z) ? faces.x : y_or_z;
}

uint find_shadow_tile(GpuLight light, float3 relative)
{
    uint tile = (uint)light.first_shadow;
    if (light.type == LIGHT_DIRECTIONAL) {
        tile += find_cascade(tile, relative);
    } else if (shadows.tiles[tile].is_cube_face != 0) {
        tile += find_cube_face(relative - light.relative);
    }
    return tile;
}

// How far a point is lifted off its surface: by the one texel that bilinear comparison reaches
// across, and by the rounding in positions. The scene's worst rounding may be that of some distant
// thing, so past a quarter of a texel only this triangle's counts, whose corners are `reach` away.
float shadow_lift(uint tile, float3 relative, float reach, float3 normal, float NoL)
{
    float width = shadows.tiles[tile].world_texel * shadow_project(tile, float4(relative, 1)).w;
    float rounding = max(min(shadows.tiles[tile].position_error, 0.25 * width), reach * ROUNDING);
    float sine = sqrt(1 - NoL * NoL);
    // A lamp's texels are square to its tile's axis, so they slant across a surface that faces it.
    // This row is that axis, and is zero for a sun.
    float slant = length(cross(normal, shadows.tiles[tile].rows[3].xyz));
    return width * max(1.5 * sine + 0.25, 1.25 * slant) + rounding;
}

// How the depth of the surface's plane changes across the tile, at the place `p` in it.
float2 shadow_slope(uint tile, float3 p, Receiver receiver, float NoL)
{
    float4 a = shadow_project(tile, float4(receiver.side, 0));
    float4 b = shadow_project(tile, float4(receiver.ahead, 0));
    float3 plane = cross(a.xyz - p * a.w, b.xyz - p * b.w);
    // At grazing angles the plane is no guide to a curved surface, so its pull fades.
    return abs(plane.z) > 0 ? -plane.xy / plane.z * saturate(NoL * 8) : 0;
}

// No bias is tuned. Each tap compares with the depth of the surface's own plane at that tap
// (Isidoro, "Shadow Mapping: GPU-based Tips and Techniques", 2006).
float shadow_factor(GpuLight light, Receiver receiver, float3 normal, float3 to_light)
{
    float3 relative = receiver.relative;
    uint tile = find_shadow_tile(light, relative);
    float NoL = saturate(dot(normal, to_light));
    float3 lifted = relative + normal * shadow_lift(tile, relative, receiver.reach, normal, NoL);
    float4 center = shadow_project(tile, float4(lifted, 1));
    float3 p = center.xyz / center.w;
    float2 slope = shadow_slope(tile, p, receiver, NoL);

    float texel = shadows.tiles[tile].tile_texel;
    float2 corner = shadows.tiles[tile].corner;
    float2 extent = shadows.tiles[tile].extent;
    float lit = 0;
    [loop] for (uint tap = 0; tap < FILTER_SIDE * FILTER_SIDE; tap++) {
        float2 offset = (float2(tap % FILTER_SIDE, tap / FILTER_SIDE) - MIDDLE_TAP) * texel;
        float2 uv = clamp(p.xy + offset, texel, 1 - texel);
        float depth = max(p.z + dot(slope, offset), 0);
        lit += shadow_atlas.SampleCmpLevelZero(shadow_sampler, corner + uv * extent, depth);
    }
    bool is_in_tile = center.w > 0 && all(abs(p.xy - 0.5) <= 0.5);
    return is_in_tile ? lit / (FILTER_SIDE * FILTER_SIDE) : 1;
}
#endif
