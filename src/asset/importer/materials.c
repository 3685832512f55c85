/* Restates assimp's materials in the scene format's terms. */
#include "asset/importer/import.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <stdlib.h>
#include <string.h>

/* Sets a member as if a scene had written it, so that no default takes its place. */
#define GIVE(material, member, ...) \
    ((material)->member = (__VA_ARGS__), MARK_GIVEN(material_table, material, member))

enum { GLTF_NEAREST = 9728 };

static float number(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                    float fallback)
{
    float value = 0;
    return aiGetMaterialFloatArray(source, key, type, index, &value, NULL) == aiReturn_SUCCESS &&
                   isfinite(value)
               ? value
               : fallback;
}

static int integer(const struct aiMaterial *source, const char *key, unsigned type, unsigned index)
{
    int value = 0;
    return aiGetMaterialIntegerArray(source, key, type, index, &value, NULL) == aiReturn_SUCCESS
               ? value
               : 0;
}

static Color color(const struct aiMaterial *source, const char *key, unsigned type, unsigned index,
                   float fallback)
{
    struct aiColor4D c = {fallback, fallback, fallback, 1};
    aiGetMaterialColor(source, key, type, index, &c);
    return (Color){{fmaxf(c.r, 0), fmaxf(c.g, 0), fmaxf(c.b, 0), 1}, 0};
}

static const char *percent_decoded(Arena *arena, const char *uri)
{
    char *decoded = arena_copy_string(arena, uri), *out = decoded;
    for (; *uri; uri++) {
        const bool escape = uri[0] == '%' && strspn(uri + 1, "0123456789abcdefABCDEF") >= 2;
        *out++ = (char)(escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += escape ? 2 : 0;
    }
    *out = '\0';
    return decoded;
}

static ImageSource find_image(const Import *import, ImageSource *embedded, const char *name)
{
    Arena *arena = &import->model->arena;
    for (unsigned i = 0; i < import->scene->mNumTextures; i++) {
        const struct aiTexture *texture = import->scene->mTextures[i];
        const bool named =
            name[0] == '*'
                ? strtoul(name + 1, NULL, 10) == i
                : !import->gltf && strcmp(path_name(name), path_name(texture->mFilename.data)) == 0;
        if (named && !texture->mHeight) {
            if (!embedded[i].path) {
                const void *bytes = texture->pcData; /* The scene is never released. */
                embedded[i] =
                    (ImageSource){arena_format(arena, "image %u in %s", i, import->path), bytes,
                                  texture->mWidth, hash_bytes(0, bytes, texture->mWidth)};
            }
            return embedded[i];
        }
    }
    const char *path =
        path_beside(arena, import->path, import->gltf ? percent_decoded(arena, name) : name);
    /* Exporters often write the path that the texture had on the artist's machine. */
    const char *beside = path_beside(arena, import->path, path_name(path));
    return (ImageSource){
        .path = !system_file_info(path).kind && system_file_info(beside).kind ? beside : path};
}

static uint32_t wrap_of(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
           : mode == aiTextureMapMode_Wrap ? WRAP_REPEAT
                                           : WRAP_CLAMP;
}

/* assimp states a transform with v up. For glTF, this undoes its restatement of the file's. */
static void convert_transform(const struct aiUVTransform *t, bool gltf, float out[2][3])
{
    const float sx = t->mScaling.x, sy = t->mScaling.y, c = cosf(t->mRotation),
                s = -sinf(t->mRotation);
    const float u = t->mTranslation.x - (gltf ? sx / 2 * (s - c + 1) : 0);
    const float v = 1 - sy - t->mTranslation.y + (gltf ? sy / 2 * (s + c - 1) : 0);
    memcpy(out, (float[2][3]){{c * sx, s * sy, u}, {-s * sx, c * sy, v}}, sizeof(float[2][3]));
}

static void convert_map(const Import *import, ImageSource *embedded,
                        const struct aiMaterial *source, enum aiTextureType type, MapKind kind,
                        ModelMaterial *out)
{
    struct aiString name;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap,
                                      aiTextureMapMode_Wrap};
    unsigned set = 0;
    if (out->images[kind].path ||
        aiGetMaterialTexture(source, type, 0, &name, NULL, &set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        !name.length) {
        return;
    }
    out->images[kind] = find_image(import, embedded, name.data);
    const bool nearest = integer(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0)) == GLTF_NEAREST;
    out->sampling[kind] = (MapSampling){.uv_set = set == 1,
                                        .wrap_u = wrap_of(modes[0]),
                                        .wrap_v = wrap_of(modes[1]),
                                        .filter = nearest ? FILTER_POINT : FILTER_LINEAR};
    struct aiUVTransform transform = {.mScaling = {1, 1}};
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&transform,
                            &(unsigned){5});
    convert_transform(&transform, import->gltf, out->sampling[kind].uv_from_mesh);
}

static void convert_gltf(const struct aiMaterial *source, ModelMaterial *out)
{
    Material *m = &out->material;
    struct aiString mode = {0};
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    GIVE(m, shading,
         integer(source, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit ? SHADING_UNLIT
                                                                         : SHADING_PBR);
    GIVE(m, diffuse, color(source, AI_MATKEY_COLOR_DIFFUSE, 1));
    GIVE(m, emissive, color(source, AI_MATKEY_COLOR_EMISSIVE, 0));
    const float gloss = number(source, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    GIVE(m, metallic, gloss < 0 ? number(source, AI_MATKEY_METALLIC_FACTOR, 1) : 0);
    GIVE(m, roughness, gloss < 0 ? number(source, AI_MATKEY_ROUGHNESS_FACTOR, 1) : 1 - gloss);
    /* Left ungiven when opaque, so that a scene can make it see-through with "opacity" alone. */
    if (strcmp(mode.data, "MASK") == 0 || strcmp(mode.data, "BLEND") == 0) {
        GIVE(m, alpha_mode, mode.data[0] == 'M' ? ALPHA_MASK : ALPHA_BLEND);
        m->opacity = glm_clamp_zo(number(source, AI_MATKEY_OPACITY, 1));
    }
    m->alpha_cutoff = number(source, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5F);
    m->normal_scale = number(source, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0), 1);
    m->double_sided = integer(source, AI_MATKEY_TWOSIDED);
    out->ao_strength =
        number(source, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0), 1);
}

/* These formats promise nothing about winding, so both sides are drawn. */
static void convert_classic(const Import *import, const struct aiMaterial *source,
                            ModelMaterial *out)
{
    Material *m = &out->material;
    m->double_sided = true;
    if (string_ends_with(import->path, ".stl") || string_ends_with(import->path, ".ply") ||
        strcmp(m->name, AI_DEFAULT_MATERIAL_NAME) == 0) {
        return;
    }
    const Color diffuse = color(source, AI_MATKEY_COLOR_DIFFUSE, 0.8F),
                emissive = color(source, AI_MATKEY_COLOR_EMISSIVE, 0);
    /* With a map, black and assimp's stand-in grey both mean that no colour was chosen. */
    const Vec3 tint = color_linear(diffuse, true);
    if (!out->images[MAP_DIFFUSE].path || !(vec3_is_zero(tint) || glms_vec3_eq(tint, 0.6F))) {
        GIVE(m, diffuse, diffuse);
    }
    if (!vec3_is_zero(color_linear(emissive, true))) {
        GIVE(m, emissive, emissive);
    }
    const float shininess = number(source, AI_MATKEY_SHININESS, 0);
    GIVE(m, specular,
         shininess > 0 ? color(source, AI_MATKEY_COLOR_SPECULAR, 0) : (Color){{0, 0, 0, 1}, 0});
    m->shininess = glm_clamp(shininess, 1, 4096);
    m->opacity = glm_clamp_zo(number(source, AI_MATKEY_OPACITY, 1));
    if (aiGetMaterialTextureCount(source, aiTextureType_OPACITY) && m->opacity == 1) {
        GIVE(m, alpha_mode, ALPHA_MASK);
    }
}

void import_materials(Import *import)
{
    static const struct {
        enum aiTextureType type;
        MapKind kind;
    } maps[] = {
        {aiTextureType_DIFFUSE, MAP_DIFFUSE},    {aiTextureType_BASE_COLOR, MAP_DIFFUSE},
        {aiTextureType_EMISSIVE, MAP_EMISSIVE},  {aiTextureType_SPECULAR, MAP_SPECULAR},
        {aiTextureType_NORMALS, MAP_NORMAL},     {aiTextureType_LIGHTMAP, MAP_AO},
        {aiTextureType_METALNESS, MAP_METALLIC}, {aiTextureType_DIFFUSE_ROUGHNESS, MAP_ROUGHNESS}};
    Model *model = import->model;
    ImageSource *embedded = ARENA_NEW(&model->arena, ImageSource, import->scene->mNumTextures);
    for (unsigned i = 0; i < import->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = import->scene->mMaterials[i];
        ModelMaterial out = {.material = *(const Material *)material_table.defaults,
                             .ao_strength = 1};
        struct aiString name = {0};
        aiGetMaterialString(source, AI_MATKEY_NAME, &name);
        out.material.name = name.length ? arena_copy_string(&model->arena, name.data)
                                        : arena_format(&model->arena, "material %u", i);
        for (size_t m = 0; m < COUNT_OF(maps); m++) {
            convert_map(import, embedded, source, maps[m].type, maps[m].kind, &out);
        }
        if (import->gltf) {
            convert_gltf(source, &out);
        } else {
            convert_classic(import, source, &out);
        }
        ARRAY_PUSH(model->materials, out);
    }
}
