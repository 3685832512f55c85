// The constants and the maps that few materials have.
#pragma once
#include "mesh.hlsli"

#if defined(HAS_LAYERS) || defined(HAS_RARE_MAPS)
#ifdef DIORAMA_SCATTERS
static LayerConstants layering; // As `material` is.
#else
ConstantBuffer<LayerConstants> layering : DIORAMA_REGISTER(b, CONSTANTS_LAYERS);
#endif

MapTransform rare_map_transform(uint map)
{
    return layering.map_transforms[map - COMMON_MAP_COUNT];
}
#endif

#ifdef HAS_RARE_MAPS
Texture2D opacity_map : DIORAMA_REGISTER(t, MAP_OPACITY);
Texture2D shininess_map : DIORAMA_REGISTER(t, MAP_SHININESS);
Texture2D transmission_map : DIORAMA_REGISTER(t, MAP_TRANSMISSION);
Texture2D thickness_map : DIORAMA_REGISTER(t, MAP_THICKNESS);
Texture2D clearcoat_map : DIORAMA_REGISTER(t, MAP_CLEARCOAT);
Texture2D clearcoat_roughness_map : DIORAMA_REGISTER(t, MAP_CLEARCOAT_ROUGHNESS);
Texture2D clearcoat_normal_map : DIORAMA_REGISTER(t, MAP_CLEARCOAT_NORMAL);
Texture2D sheen_map : DIORAMA_REGISTER(t, MAP_SHEEN);
Texture2D sheen_roughness_map : DIORAMA_REGISTER(t, MAP_SHEEN_ROUGHNESS);
Texture2D specular_weight_map : DIORAMA_REGISTER(t, MAP_SPECULAR_WEIGHT);
Texture2D specular_tint_map : DIORAMA_REGISTER(t, MAP_SPECULAR_TINT);
Texture2D iridescence_map : DIORAMA_REGISTER(t, MAP_IRIDESCENCE);
Texture2D iridescence_thickness_map : DIORAMA_REGISTER(t, MAP_IRIDESCENCE_THICKNESS);
Texture2D anisotropy_map : DIORAMA_REGISTER(t, MAP_ANISOTROPY);
SamplerState rare_sampler : DIORAMA_REGISTER(s, MAP_HEIGHT);

// A map that the material lacks is bound as plain white.
float4 read_rare_map(Texture2D image, uint map, Varyings v)
{
    return read_map(image, rare_sampler, transform_uv(rare_map_transform(map), v.uvs));
}
#endif
