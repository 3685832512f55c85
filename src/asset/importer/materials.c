/* Restates assimp's materials in the scene format's terms. */
#include "asset/importer/import.h"

#include "asset/importer/properties.h"

#include <string.h>

/* Sets a member as if a scene had written it, so that no default takes its place. */
#define GIVE(material, member, ...) \
    ((material)->member = (__VA_ARGS__), MARK_GIVEN(material_table, material, member))

#define STAND_IN_GREY 0.6F /* What assimp gives an OBJ material that has no "Kd". */

/* A file may have the older specular and glossiness in place of these two. */
static void convert_metal_and_roughness(const struct aiMaterial *source, Material *material)
{
    const float absent = -1;
    const float glossiness = property_number(source, AI_MATKEY_GLOSSINESS_FACTOR, absent);
    if (glossiness < 0) {
        GIVE(material, metallic, property_number(source, AI_MATKEY_METALLIC_FACTOR, 1));
        GIVE(material, roughness, property_number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1));
    } else {
        GIVE(material, metallic, 0);
        GIVE(material, roughness, 1 - glossiness);
    }
}

static float read_opacity(const struct aiMaterial *source)
{
    return glm_clamp_zo(property_number(source, AI_MATKEY_OPACITY, 1));
}

/* The mode is left ungiven when opaque, so that a scene can make it see-through with "opacity". */
static void convert_alpha(const struct aiMaterial *source, Material *material)
{
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    const bool masks = strcmp(mode.data, "MASK") == 0;
    const bool blends = strcmp(mode.data, "BLEND") == 0;
    if (masks || blends) {
        GIVE(material, alpha_mode, masks ? ALPHA_MASK : ALPHA_BLEND);
        material->opacity = read_opacity(source);
    }
    material->alpha_cutoff = property_number(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
}

/* The fallbacks are glTF's defaults. */
static void convert_gltf(const struct aiMaterial *source, ModelMaterial *out)
{
    Material *material = &out->material;
    const bool is_unlit = property_integer(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    GIVE(material, shading, is_unlit ? SHADING_UNLIT : SHADING_PBR);
    GIVE(material, diffuse, property_color(source, AI_MATKEY_COLOR_DIFFUSE, 1));
    GIVE(material, emissive, property_color(source, AI_MATKEY_COLOR_EMISSIVE, 0));
    convert_metal_and_roughness(source, material);
    convert_alpha(source, material);
    material->double_sided = property_integer(source, AI_MATKEY_TWOSIDED) != 0;
    material->normal_scale =
        property_number(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    /* assimp 5.3 and 5.4 store it under another key than the one in their header. */
    const float misfiled =
        property_number(source, "$tex.file.strength", aiTextureType_LIGHTMAP, 0, 1);
    out->ao_strength = property_number(
        source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), misfiled);
}

/* With a map, black and assimp's stand-in grey both mean that no colour was chosen. */
static void convert_classic_diffuse(const struct aiMaterial *source, ModelMaterial *out)
{
    const float default_grey = out->material.diffuse.value[0];
    const Color diffuse = property_color(source, AI_MATKEY_COLOR_DIFFUSE, default_grey);
    const Vec3 tint = color_as_written(diffuse);
    const bool is_stand_in = vec3_is_zero(tint) || glms_vec3_eq(tint, STAND_IN_GREY);
    if (!out->images[MAP_DIFFUSE].path || !is_stand_in) {
        GIVE(&out->material, diffuse, diffuse);
    }
}

/* A shininess of 0 means that there is no highlight. */
static void convert_highlight(const struct aiMaterial *source, Material *material)
{
    const Field *limits = table_find(&material_table, "shininess");
    const float shininess = property_number(source, AI_MATKEY_SHININESS, 0);
    const Color specular = property_color(source, AI_MATKEY_COLOR_SPECULAR, 0);
    GIVE(material, specular, shininess > 0 ? specular : color_grey(0));
    material->shininess = glm_clamp(shininess, limits->min, limits->max);
}

/* Every format but glTF. */
static void convert_classic(const Import *import, const struct aiMaterial *source,
                            ModelMaterial *out)
{
    Material *material = &out->material;
    material->double_sided = true; /* These formats promise nothing about winding. */
    const bool is_made_up = string_ends_with(import->path, ".stl") ||
                            string_ends_with(import->path, ".ply") ||
                            strcmp(material->name, AI_DEFAULT_MATERIAL_NAME) == 0;
    if (is_made_up) {
        return; /* Our defaults are better than assimp's. */
    }
    convert_classic_diffuse(source, out);
    convert_highlight(source, material);
    const Color emissive = property_color(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (!vec3_is_zero(color_as_written(emissive))) {
        GIVE(material, emissive, emissive);
    }
    material->opacity = read_opacity(source);
    if (aiGetMaterialTextureCount(source, aiTextureType_OPACITY) > 0 && material->opacity == 1) {
        GIVE(material, alpha_mode, ALPHA_MASK);
    }
}

static const char *name_material(Arena *arena, const struct aiMaterial *source, unsigned index)
{
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    if (name.length == 0) {
        return arena_format(arena, "material %u", index);
    }
    return arena_copy_string(arena, name.data);
}

void import_materials(Import *import)
{
    Model *model = import->model;
    import->embedded = ARENA_NEW(&model->arena, ImageSource, import->scene->mNumTextures);
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = import->scene->mMaterials[i];
        ModelMaterial out = {.ao_strength = 1};
        fields_set_defaults(&material_table, &out.material);
        out.material.name = name_material(&model->arena, source, i);
        import_maps(import, source, &out);
        if (import->gltf) {
            convert_gltf(source, &out);
        } else {
            convert_classic(import, source, &out);
        }
        ARRAY_PUSH(model->materials, out);
    }
}
