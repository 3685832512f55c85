// What the vertex and pixel stages of a mesh share.
#pragma once
#include "surface.hlsli"
#include "view.hlsli"

static const uint SHADING_BLINN = 1, SHADING_PBR = 2, SHADING_UNLIT = 3;
static const uint ALPHA_OPAQUE = 0, ALPHA_MASK = 1, ALPHA_BLEND = 2;
static const uint MAP_DIFFUSE = 0, MAP_EMISSIVE = 1, MAP_SPECULAR = 2, MAP_NORMAL = 3, MAP_AO = 4,
                  MAP_METALLIC = 5, MAP_ROUGHNESS = 6, MAP_HEIGHT = 7;

cbuffer Material : register(b1, space1) {
    float4 material_spare;
    float3 material_diffuse;
    float material_opacity;
    float3 material_ambient;
    float material_cutoff;
    float3 material_specular;
    float material_shininess;
    float3 material_emissive;
    uint material_rim;
    float material_metallic;
    float material_roughness;
    float material_ao_strength;
    float material_height_scale;
    float2 material_normal_scale;
    uint material_shading;
    uint material_alpha_mode;
    uint material_maps; // A bit for each that it has.
    uint material_ambient_given;
    uint2 material_padding;
    float4 material_uv_rows[16]; // Two a map; w picks the second set of coordinates.
};

bool has_map(uint map)
{
    return (material_maps >> map & 1) != 0;
}

float2 map_uv(uint map, float4 uvs)
{
    float3 uv = float3(material_uv_rows[2 * map].w != 0 ? uvs.zw : uvs.xy, 1);
    return float2(dot(material_uv_rows[2 * map].xyz, uv), dot(material_uv_rows[2 * map + 1].xyz, uv));
}

struct Varyings {
    float4 clip : SV_Position;
    float3 relative : RELATIVE;
    float reach : REACH; // How far the triangle's corners are from the eye, which sets its rounding.
    float3 normal : NORMAL;
    float4 color : COLOR;
#ifdef HAS_UV
    float4 uvs : TEXCOORD;
    float4 tangent : TANGENT;
    nointerpolation uint2 instance : INSTANCE;
#endif
};
