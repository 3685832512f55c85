/* Makes materials ready to draw: fills in their defaults, and asks for their maps. */
#include "stage/staging.h"

#include <assert.h>

static const struct {
    bool holds_color;  /* It is in sRGB, unless the scene is raw. */
    uint32_t features; /* What a shader needs to read it. */
} map_kinds[] = {
    [MAP_DIFFUSE] = {.holds_color = true, .features = FEATURE_UV},
    [MAP_EMISSIVE] = {.holds_color = true, .features = FEATURE_UV | FEATURE_MAPS},
    [MAP_SPECULAR] = {.holds_color = true, .features = FEATURE_UV | FEATURE_MAPS},
    [MAP_NORMAL] = {.features = FEATURE_UV | FEATURE_MAPS},
    [MAP_AO] = {.features = FEATURE_UV | FEATURE_MAPS},
    [MAP_METALLIC] = {.features = FEATURE_UV | FEATURE_MAPS},
    [MAP_ROUGHNESS] = {.features = FEATURE_UV | FEATURE_MAPS},
    [MAP_HEIGHT] = {.features = FEATURE_UV},
};
static_assert(COUNT_OF(map_kinds) == MAP_COUNT, "every map has a row");
static_assert(MAP_COUNT <= 32, "a set of maps is the bits of one word");

/* The material's own scale and offset apply after whatever transform the model gave. */
static MapSampling settle_sampling(const Material *material, MapSampling sampling)
{
    if (GIVEN(material_table, material, wrap)) {
        sampling.wrap_u = material->wrap;
        sampling.wrap_v = material->wrap;
    }
    if (GIVEN(material_table, material, filter)) {
        sampling.filter = material->filter;
    }
    for (int axis = 0; axis < 2; axis++) {
        float *row = sampling.uv_from_mesh[axis];
        for (int i = 0; i < 3; i++) {
            row[i] *= material->uv_scale[axis];
        }
        row[2] += material->uv_offset[axis];
    }
    return sampling;
}

static void request_map(Staging *staging, const MaterialRequest *request, MapKind map,
                        GpuMaterial *material)
{
    const FileRef *file = &material->values.maps[map];
    const ModelMaterial *from_model = request->from_model;
    MapSampling sampling = {.uv_from_mesh = {{1, 0, 0}, {0, 1, 0}}};
    ImageRequest image = {.source.path = file->path,
                          .srgb = map_kinds[map].holds_color && !staging->scene->raw,
                          .node = file->node,
                          .out = &material->maps[map]};
    if (!file->path && from_model && from_model->images[map].path) {
        sampling = from_model->sampling[map];
        image.source = from_model->images[map];
        image.optional = true;
        image.node = request->model_named_at;
    }
    material->sampling[map] = settle_sampling(&material->values, sampling);
    if (image.source.path) {
        material->features |= map_kinds[map].features;
        ARRAY_PUSH(staging->images, image);
    }
}

/* Apart from those of its maps. */
static uint32_t needed_features(const Material *material)
{
    uint32_t features = 0;
    if (material->shading == SHADING_PBR) {
        features |= FEATURE_PBR;
    }
    const bool shows_back_faces = material->double_sided || material->wireframe;
    if (material->shading != SHADING_PHONG || material->alpha_mode == ALPHA_BLEND ||
        material->emissive_mode == EMISSIVE_RIM || shows_back_faces) {
        features |= FEATURE_EXTRAS;
    }
    const bool has_shader = material->shader.path || material->deform_shader.path;
    if (material->alpha_mode == ALPHA_MASK || has_shader) {
        features |= FEATURE_UV;
    }
    return features;
}

static uint32_t model_map_bits(const ModelMaterial *from_model)
{
    uint32_t bits = 0;
    for (MapKind map = 0; from_model && map < MAP_COUNT; map++) {
        if (from_model->images[map].path) {
            bits |= 1U << map;
        }
    }
    return bits;
}

static GpuMaterial *add_material(Staging *staging, const MaterialRequest *request,
                                 const Material *values)
{
    Stage *stage = staging->stage;
    GpuMaterial *material = ARENA_NEW(&stage->arena, GpuMaterial, 1);
    material->index = (uint32_t)stage->materials.count;
    material->values = *values;
    material->ao_strength = request->from_model ? request->from_model->ao_strength : 1;
    material->features = needed_features(values);
    material->surface.file = values->shader.path;
    material->deform.file = values->deform_shader.path;
    for (MapKind map = 0; map < MAP_COUNT; map++) {
        request_map(staging, request, map, material);
    }
    ARRAY_PUSH(stage->materials, material);
    return material;
}

const GpuMaterial *staging_material(Staging *staging, const MaterialRequest *request)
{
    const Material *defaults = material_table.defaults;
    Material values = request->material ? *request->material : *defaults;
    if (request->mesh->lines) {
        values.shading = SHADING_UNLIT;
    }
    const uint32_t model_maps = model_map_bits(request->from_model);
    values = material_settle(values, model_maps, request->mesh->colored);

    const uint64_t source_of_maps = model_maps ? (uintptr_t)request->from_model : 0;
    const uint64_t key = fields_hash(source_of_maps, &material_table, &values);
    const GpuMaterial *material = map_get(&staging->materials, key);
    if (!material) {
        material = add_material(staging, request, &values);
        map_put(&staging->materials, key, material);
    }
    return material;
}
