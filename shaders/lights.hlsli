// The lights, and what else lights or hides a surface.
#pragma once
#include "samplers.hlsli"
#include "view.hlsli"

static const uint MAX_SUNS = 2, LIGHT_ROWS = 5;
static const float LIGHT_DIRECTIONAL = 0, LIGHT_POINT = 1, LIGHT_SPOT = 2;
static const uint3 CLUSTER_GRID = uint3(32, 18, 24);

cbuffer Lighting : register(b2, space1) {
    float4 lighting_spare;
    float3 lighting_ambient;
    uint lighting_count;
    float3 lighting_emissive; // K in the manual.
    uint lighting_cluster_words; // Of 32 lights each; 0 when every pixel takes every light.
    float3 fog_color;
    uint lighting_term; // Which one "render.view" shows.
    float fog_start;
    float fog_scale; // 0 for no fog.
    float2 sky_turn; // Cosine and sine of its yaw.
    float sky_intensity;
    float sky_light; // The intensity again, or 0.
    float cluster_offset;
    float cluster_scale;
    float4 sun_rows[MAX_SUNS * LIGHT_ROWS]; // The lights, when they are few and all directional.
};

Buffer<float4> light_rows : register(t3, space1);

// The three colours are the light's colour times its intensity and that term's tint.
struct Light {
    float3 relative;
    float inverse_range; // 0 for none.
    float3 direction;
    float type;
    float3 diffuse;
    float cone_scale;
    float3 specular;
    float cone_edge;
    float3 ambient;
    float first_shadow; // Negative for none.
};

Light load_light(uint index)
{
    uint at = index * LIGHT_ROWS;
#ifdef HAS_LIGHT_LIST
    Light light = {light_rows[at], light_rows[at + 1], light_rows[at + 2], light_rows[at + 3], light_rows[at + 4]};
#else
    Light light = {sun_rows[at], sun_rows[at + 1], sun_rows[at + 2], sun_rows[at + 3], sun_rows[at + 4]};
#endif
    return light;
}

// Slices grow with depth, so that clusters stay about as deep as they are wide.
float cluster_slice(float depth)
{
    return log2(max((depth - view_nearest) / cluster_offset + 1, 1)) * cluster_scale;
}

float cluster_depth(float slice)
{
    return (exp2(slice / cluster_scale) - 1) * cluster_offset + view_nearest;
}

// A cluster is four words that say which of its words of lights are not empty, and then those.
uint cluster_start(uint3 cell)
{
    return ((cell.z * CLUSTER_GRID.y + cell.y) * CLUSTER_GRID.x + cell.x) * (4 + lighting_cluster_words);
}

float fog_amount(float3 relative)
{
    float distance = view_orthographic != 0 ? dot(relative, view_forward) : length(relative);
    return saturate((distance - fog_start) * fog_scale);
}

Texture2D sky_panorama : register(t16, space1);
SamplerState panorama_sampler : register(s10, space1);

float2 panorama_uv(float3 d)
{
    float2 level = float2(d.x * sky_turn.x - d.z * sky_turn.y, d.x * sky_turn.y + d.z * sky_turn.x);
    // The small terms keep atan2 away from (0, 0).
    return float2(atan2(level.x, level.y + 1e-12) / (2 * PI) + 0.5, atan2(length(level) + 1e-12, d.y) / PI);
}
