// Works out a pixel's layers: what Khronos's material extensions add to a pbr surface.
#pragma once
#include "material.hlsli"

#ifdef HAS_LAYERS
struct Layers {
    float3 specular_tint;
    float specular_weight;
    float transmission;
    float thickness; // In the scene's units.
    float clearcoat, clearcoat_roughness;
    float3 clearcoat_normal;
    float3 sheen;
    float sheen_roughness;
    float iridescence, iridescence_thickness;
    float anisotropy;
    float2 grain_in_image; // Highlights stretch this way.
    float3 grain;          // The same, along the surface.
};

#ifdef HAS_RARE_MAPS
void apply_clearcoat_maps(Varyings v, inout Layers layers)
{
    layers.clearcoat *= read_rare_map(clearcoat_map, MAP_CLEARCOAT, v).r;
    layers.clearcoat_roughness *=
        read_rare_map(clearcoat_roughness_map, MAP_CLEARCOAT_ROUGHNESS, v).g;
    float3 bump = read_rare_map(clearcoat_normal_map, MAP_CLEARCOAT_NORMAL, v).xyz;
    float3 bent = bend_normal(v, bump, rare_map_transform(MAP_CLEARCOAT_NORMAL),
                              layering.clearcoat_normal_scale);
    layers.clearcoat_normal = has_map(MAP_CLEARCOAT_NORMAL) ? bent : layers.clearcoat_normal;
}

// The channels are those of the extensions.
void apply_layer_maps(Varyings v, inout Layers layers)
{
    layers.specular_tint *= read_rare_map(specular_tint_map, MAP_SPECULAR_TINT, v).rgb;
    layers.specular_weight *= read_rare_map(specular_weight_map, MAP_SPECULAR_WEIGHT, v).a;
    layers.transmission *= read_rare_map(transmission_map, MAP_TRANSMISSION, v).r;
    layers.thickness *= read_rare_map(thickness_map, MAP_THICKNESS, v).g;
    layers.sheen *= read_rare_map(sheen_map, MAP_SHEEN, v).rgb;
    layers.sheen_roughness *= read_rare_map(sheen_roughness_map, MAP_SHEEN_ROUGHNESS, v).a;
    apply_clearcoat_maps(v, layers);

    layers.iridescence *= read_rare_map(iridescence_map, MAP_IRIDESCENCE, v).r;
    float film = read_rare_map(iridescence_thickness_map, MAP_IRIDESCENCE_THICKNESS, v).g;
    layers.iridescence_thickness =
        lerp(layering.iridescence_thickness.x, layering.iridescence_thickness.y, film);

    float3 grain = read_rare_map(anisotropy_map, MAP_ANISOTROPY, v).rgb;
    layers.anisotropy *= grain.b;
    layers.grain_in_image = has_map(MAP_ANISOTROPY) ? grain.rg * 2 - 1 : layers.grain_in_image;
}
#endif

float3 find_grain(Varyings v, Surface s, float2 in_image)
{
    float2 turn = layering.anisotropy_turn;
    float2 turned = float2(in_image.x * turn.x - in_image.y * turn.y,
                           in_image.x * turn.y + in_image.y * turn.x);
    float3 grain = along_surface(v, unit(v.normal), rare_map_transform(MAP_ANISOTROPY), turned);
    return unit(grain - s.normal * dot(s.normal, grain));
}

Layers make_layers(Varyings v, bool front, Surface s)
{
    Layers layers;
    layers.specular_tint = layering.specular_tint;
    layers.specular_weight = material.specular_weight;
    layers.transmission = layering.transmission;
    layers.thickness = layering.thickness * v.stretch;
    layers.clearcoat = layering.clearcoat;
    layers.clearcoat_roughness = layering.clearcoat_roughness;
    layers.clearcoat_normal = unit(v.normal);
    layers.sheen = layering.sheen;
    layers.sheen_roughness = layering.sheen_roughness;
    layers.iridescence = layering.iridescence;
    layers.iridescence_thickness = layering.iridescence_thickness.y;
    layers.anisotropy = layering.anisotropy;
    layers.grain_in_image = float2(1, 0);
    layers.grain = 0;
#ifdef HAS_RARE_MAPS
    apply_layer_maps(v, layers);
#endif
    layers.clearcoat_normal *= front ? 1 : -1;
    layers.grain = find_grain(v, s, layers.grain_in_image);
    layers.anisotropy *= any(layers.grain != 0) ? 1 : 0;
    layers.iridescence *= layers.iridescence_thickness > 0 ? 1 : 0;
    return layers;
}

// How much of the surface is glass. Metal lets nothing through.
float glass_share(Surface s, Layers layers)
{
    return layers.transmission * (1 - s.metallic);
}

// What is left of white light after the glass, by Beer's law.
float3 glass_attenuation(Layers layers)
{
    return exp(-layering.extinction * layers.thickness);
}
#endif
