/* Restates assimp's materials in the scene format's terms. */
#include "asset/importer/import.h"

#include "asset/importer/mtl.h"
#include "asset/importer/properties.h"

#include <string.h>

#define STAND_IN_GREY 0.6F /* What assimp gives an OBJ material that has no "Kd". */

/* With a map, black and assimp's stand-in grey both mean that no colour was chosen. */
static void convert_diffuse(const struct aiMaterial *source, ModelMaterial *out)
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

/* Exporters name the diffuse map again to say that its alpha cuts the surface out. */
static void convert_opacity(const struct aiMaterial *source, ModelMaterial *out)
{
    Material *material = &out->material;
    material->opacity = glm_clamp_zo(property_number(source, AI_MATKEY_OPACITY, 1));
    const char *diffuse = out->images[MAP_DIFFUSE].path;
    const char *opacity = out->images[MAP_OPACITY].path;
    if (diffuse && opacity && strcmp(diffuse, opacity) == 0) {
        out->images[MAP_OPACITY] = (ImageSource){0};
        if (material->opacity == 1) {
            GIVE(material, alpha_mode, ALPHA_MASK);
        }
    }
}

static void convert_values(const Import *import, const struct aiMaterial *source,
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
    convert_diffuse(source, out);
    convert_highlight(source, material);
    const Color emissive = property_color(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    if (!vec3_is_zero(color_as_written(emissive))) {
        GIVE(material, emissive, emissive);
    }
    convert_opacity(source, out);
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
    bool *is_used = ARENA_NEW(&model->arena, bool, import->scene->mNumMaterials);
    for (size_t i = 0; i < model->meshes.count; i++) {
        is_used[model->meshes.items[i].material] = true;
    }
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = import->scene->mMaterials[i];
        ModelMaterial out = model_material_default(name_material(&model->arena, source, i));
        if (import->obj) {
            mtl_apply(import, is_used[i], &out);
        } else if (is_used[i]) {
            import_maps(import, source, &out);
        }
        convert_values(import, source, &out);
        ARRAY_PUSH(model->materials, out);
    }
}
