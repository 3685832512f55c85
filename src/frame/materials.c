/* Turns a material into the constants that shaders read. */
#include "frame/framing.h"

static struct MapTransform map_transform(const MapSampling *sampling)
{
    const float *u = sampling->uv_from_mesh[0];
    const float *v = sampling->uv_from_mesh[1];
    return (struct MapTransform){.u_row = VEC3(u[0], u[1], u[2]),
                                 .v_row = VEC3(v[0], v[1], v[2]),
                                 .uv_set = sampling->uv_set};
}

struct MaterialConstants material_constants(const GpuMaterial *material, const Scene *scene)
{
    const Material *values = &material->values;
    const Vec3 emissive = color_linear(values->emissive, scene->raw);
    const float normal_scale = values->normal_scale;
    struct MaterialConstants constants = {
        .diffuse = color_linear(values->diffuse, scene->raw),
        .opacity = material_opacity(values),
        .ambient = color_linear(values->ambient, scene->raw),
        .alpha_cutoff = values->alpha_cutoff,
        .specular = color_linear(values->specular, scene->raw),
        .shininess = values->shininess,
        .emissive = glms_vec3_scale(emissive, values->emissive_intensity),
        .emits_at_rim = values->emissive_mode == EMISSIVE_RIM,
        .metallic = values->metallic,
        .roughness = values->roughness,
        .ao_strength = material->ao_strength,
        .height_scale = values->height_scale,
        .normal_scale.x = normal_scale,
        .normal_scale.y = values->normal_flip_y ? -normal_scale : normal_scale,
        .shading = values->shading,
        .alpha_mode = values->alpha_mode,
        .ambient_given = GIVEN(material_table, values, ambient),
    };
    for (MapKind map = 0; map < MAP_COUNT; map++) {
        constants.map_transforms[map] = map_transform(&material->sampling[map]);
        if (material->maps[map]) {
            constants.map_bits |= 1U << map;
        }
    }
    return constants;
}
