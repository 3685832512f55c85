/* A material as shaders read it. src/frame/materials.c fills it in. */
#ifndef DIORAMA_SHARED_MATERIAL_H
#define DIORAMA_SHARED_MATERIAL_H

#include "shared/prelude.h"
#include "shared/words.h"

/* Each row gives one coordinate, as dot(row.xyz, float3(uv, 1)). */
struct MapTransform {
    float3 u_row;
    uint uv_set; /* 0 or 1. */
    float3 v_row;
    uint unused;
};

/* What materials that share a draw call may differ in. Colours are linear. */
struct MaterialRow {
    float3 diffuse;
    float opacity;
    float3 ambient;
    float metallic;
    float3 specular;
    float shininess;
    float3 emissive;
    float roughness;
};
#define MATERIAL_ROWS 4

/* Add a member at the end, where it can leave no gap before an array. */
struct MaterialConstants {
    float4 spare;
    struct MapTransform map_transforms[COMMON_MAP_COUNT];
    struct MaterialRow row;
    float alpha_cutoff;
    uint emits_at_rim;
    float ao_strength;
    float height_scale;
    float2 normal_scale;
    uint shading;
    uint alpha_mode;
    uint map_bits; /* One for each map that it has. */
    uint ambient_given;
    float point_size;
    float specular_weight;
    float3 reflectance; /* Of a pbr non-metal, head-on, before that weight. */
    uint is_faceted;    /* Its normals follow the faces, wherever a pose has put them. */
};

/* What only a material with layers or rare maps has. */
struct LayerConstants {
    float4 spare;
    struct MapTransform map_transforms[RARE_MAP_COUNT];
    float3 specular_tint;
    float ior;
    float3 extinction; /* Over a distance d in glass, exp(-extinction * d) of the light is left. */
    float thickness;
    float3 sheen;
    float sheen_roughness;
    float transmission;
    float clearcoat;
    float clearcoat_roughness;
    float anisotropy;
    float2 clearcoat_normal_scale;
    float2 iridescence_thickness;
    float iridescence;
    float iridescence_ior;
    float2 anisotropy_turn; /* The cosine and the sine of its rotation. */
};

#endif
