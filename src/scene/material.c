/* The values of a material that follow from its other values. */
#include "scene/scene.h"

float material_opacity(const Material *material)
{
    return material->opacity * material->diffuse.value[3];
}

static bool has_map(const Material *material, uint32_t model_map_bits, MapKind kind)
{
    return material->maps[kind].path || (model_map_bits & (1U << kind)) != 0;
}

/* A map multiplies its value, so where there is one, the default is 1 and shows it as it is. */
Material material_settle(Material material, uint32_t map_bits, bool vertex_colors)
{
    const Color white = color_grey(1);
    const bool has_colors = vertex_colors || has_map(&material, map_bits, MAP_DIFFUSE);
    if (!GIVEN(material_table, &material, diffuse) &&
        (has_colors || material.shading == SHADING_UNLIT)) {
        material.diffuse = white;
    }
    if (!GIVEN(material_table, &material, specular) && has_map(&material, map_bits, MAP_SPECULAR)) {
        material.specular = white;
    }
    if (!GIVEN(material_table, &material, emissive) && has_map(&material, map_bits, MAP_EMISSIVE)) {
        material.emissive = white;
    }
    if (!GIVEN(material_table, &material, metallic) && has_map(&material, map_bits, MAP_METALLIC)) {
        material.metallic = 1;
    }
    if (!GIVEN(material_table, &material, roughness) &&
        has_map(&material, map_bits, MAP_ROUGHNESS)) {
        material.roughness = 1;
    }
    if (!GIVEN(material_table, &material, ambient)) {
        material.ambient = material.diffuse;
    }
    if (!GIVEN(material_table, &material, alpha_mode) && material_opacity(&material) < 1) {
        material.alpha_mode = ALPHA_BLEND;
    }
    return material;
}

Material material_settle_alone(const Material *material)
{
    const uint32_t no_maps = 0;
    const bool vertex_colors = false;
    return material_settle(*material, no_maps, vertex_colors);
}
