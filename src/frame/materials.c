/* Turns a material into the constants that shaders read. */
#include "frame/framing.h"

#include <assert.h>
#include <float.h>

static_assert(COMMON_MAP_COUNT + RARE_MAP_COUNT == MAP_COUNT, "each map has a transform");

static struct MapTransform map_transform(const MapSampling *sampling)
{
    const float *u = sampling->uv_from_mesh[0];
    const float *v = sampling->uv_from_mesh[1];
    return (struct MapTransform){.u_row = VEC3(u[0], u[1], u[2]),
                                 .v_row = VEC3(v[0], v[1], v[2]),
                                 .uv_set = sampling->uv_set};
}

static float2 normal_scales(const Material *values, float scale)
{
    return (float2){.x = scale, .y = values->normal_flip_y ? -scale : scale};
}

/* A map says which parts glow, so if that is lost, none does. */
static float emission_factor(const GpuMaterial *material)
{
    const Image *map = material->maps[MAP_EMISSIVE];
    if (map) {
        return material->values.emissive_intensity * map->scale;
    }
    return material->wants_emissive_map ? 0 : material->values.emissive_intensity;
}

/* As KHR_materials_ior and KHR_materials_specular give it. */
static Vec3 reflectance(const Material *values, bool raw)
{
    const float ratio = (values->ior - 1) / (values->ior + 1);
    const Vec3 tinted = glms_vec3_scale(color_linear(values->specular_tint, raw), ratio * ratio);
    return glms_vec3_clamp(tinted, 0, 1);
}

struct MaterialConstants material_constants(const GpuMaterial *material, const Scene *scene)
{
    const Material *values = &material->values;
    const Vec3 emissive = color_linear(values->emissive, scene->raw);
    struct MaterialConstants constants = {
        .row = {.diffuse = color_linear(values->diffuse, scene->raw),
                .opacity = material_opacity(values),
                .ambient = color_linear(values->ambient, scene->raw),
                .metallic = values->metallic,
                .specular = color_linear(values->specular, scene->raw),
                .shininess = values->shininess,
                .emissive = glms_vec3_scale(emissive, emission_factor(material)),
                .roughness = values->roughness},
        .alpha_cutoff = values->alpha_cutoff,
        .emits_at_rim = values->emissive_mode == EMISSIVE_RIM,
        .ao_strength = material->ao_strength,
        .height_scale = values->height_scale,
        .normal_scale = normal_scales(values, values->normal_scale),
        .shading = values->shading,
        .alpha_mode = values->alpha_mode,
        .ambient_given = GIVEN(material_table, values, ambient),
        .point_size = values->point_size,
        .reflectance = reflectance(values, scene->raw),
        .specular_weight = values->specular_weight,
        .is_faceted = material->is_faceted && !values->wireframe && !scene->file.render.wireframe,
    };
    for (MapKind map = 0; map < COMMON_MAP_COUNT; map++) {
        constants.map_transforms[map] = map_transform(&material->sampling[map]);
    }
    for (MapKind map = 0; map < MAP_COUNT; map++) {
        if (material->maps[map]) {
            constants.map_bits |= 1U << map;
        }
    }
    return constants;
}

static Vec3 glass_extinction(const Material *values, bool raw)
{
    const Vec3 left = color_linear(values->attenuation_color, raw);
    Vec3 extinction = VEC3(0, 0, 0);
    for (int i = 0; i < 3 && values->attenuation_distance > 0; i++) {
        /* Both limits keep it finite, so that no thickness leaves all the light. */
        const float depth = -logf(glm_clamp(left.raw[i], FLT_MIN, 1));
        extinction.raw[i] = fminf(depth / values->attenuation_distance, FLT_MAX);
    }
    return extinction;
}

struct LayerConstants layer_constants(const GpuMaterial *material, const Scene *scene)
{
    const Material *values = &material->values;
    const float turn = glm_rad(values->anisotropy_degrees);
    struct LayerConstants constants = {
        .specular_tint = color_linear(values->specular_tint, scene->raw),
        .extinction = glass_extinction(values, scene->raw),
        .thickness = values->thickness,
        .sheen = color_linear(values->sheen, scene->raw),
        .sheen_roughness = values->sheen_roughness,
        .ior = values->ior,
        .transmission = values->transmission,
        .clearcoat = values->clearcoat,
        .clearcoat_roughness = values->clearcoat_roughness,
        .clearcoat_normal_scale = normal_scales(values, values->clearcoat_normal_scale),
        .iridescence_thickness = {.x = values->iridescence_thickness[0],
                                  .y = values->iridescence_thickness[1]},
        .iridescence = values->iridescence,
        .iridescence_ior = values->iridescence_ior,
        .anisotropy_turn = {.x = cosf(turn), .y = sinf(turn)},
        .anisotropy = values->anisotropy,
    };
    for (MapKind map = COMMON_MAP_COUNT; map < MAP_COUNT; map++) {
        constants.map_transforms[map - COMMON_MAP_COUNT] = map_transform(&material->sampling[map]);
    }
    return constants;
}

const FrameMaterial *materials_describe_keyed(const Framing *framing, Arena *arena)
{
    const Stage *stage = framing->stage;
    FrameMaterial *keyed = ARENA_NEW(arena, FrameMaterial, stage->keyed_materials.count);
    for (size_t i = 0; i < stage->keyed_materials.count; i++) {
        keyed[i].material = material_at_time(arena, stage->keyed_materials.items[i],
                                             framing->moment->time, framing->scene->raw);
        keyed[i].constants = material_constants(&keyed[i].material, framing->scene);
        keyed[i].layers = layer_constants(&keyed[i].material, framing->scene);
    }
    return keyed;
}
