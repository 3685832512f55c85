/* Finds the images that a material uses, and how it samples them. */
#include "asset/importer/import.h"

#include "asset/importer/properties.h"

#include <stdlib.h>
#include <string.h>

enum { GLTF_NEAREST = 9728 }; /* As a sampler's filter. */

static const char *percent_decoded(Arena *arena, const char *uri)
{
    Text decoded = {0};
    const char *rest = uri;
    while (*rest) {
        if (rest[0] == '%' && strspn(rest + 1, HEX_DIGITS) >= 2) {
            const char digits[] = {rest[1], rest[2], '\0'};
            const char byte = (char)strtol(digits, NULL, 16);
            text_add_bytes(&decoded, &byte, 1);
            rest += strlen("%20");
        } else {
            text_add_bytes(&decoded, rest, 1);
            rest++;
        }
    }
    return arena_take_text(arena, &decoded);
}

/* assimp calls one "*0" by its index. Outside glTF, it may go by the file that it was made from. */
static bool names_embedded(const Import *import, const char *name, unsigned index)
{
    if (name[0] == '*') {
        return strtoul(name + 1, NULL, 10) == index;
    }
    const char *file = import->scene->mTextures[index]->mFilename.data;
    return !import->gltf && strcmp(path_name(name), path_name(file)) == 0;
}

/* Null if the name is of none. Each is hashed once, however many maps use it. */
static const ImageSource *find_embedded(const Import *import, const char *name)
{
    for (unsigned i = 0; i < import->scene->mNumTextures; i++) {
        /* With no height it is a file's bytes, and its width is their count. */
        const struct aiTexture *texture = import->scene->mTextures[i];
        if (texture->mHeight != 0 || !names_embedded(import, name, i)) {
            continue;
        }
        ImageSource *image = &import->embedded[i];
        if (!image->path) {
            *image = (ImageSource){
                .path = arena_format(&import->model->arena, "image %u in %s", i, import->path),
                .bytes = texture->pcData,
                .size = texture->mWidth,
                .key = hash_bytes(0, texture->pcData, texture->mWidth),
            };
        }
        return image;
    }
    return NULL;
}

static bool exists(const char *path)
{
    return system_file_info(path).kind != FILE_MISSING;
}

static const char *find_file(const Import *import, const char *name)
{
    Arena *arena = &import->model->arena;
    const char *written = import->gltf ? percent_decoded(arena, name) : name;
    const char *path = path_beside(arena, import->path, written);
    /* Exporters often write the path that the texture had on the artist's machine. */
    const char *beside = path_beside(arena, import->path, path_name(path));
    return !exists(path) && exists(beside) ? beside : path;
}

static ImageSource find_image(const Import *import, const char *name)
{
    const ImageSource *embedded = find_embedded(import, name);
    return embedded ? *embedded : (ImageSource){.path = find_file(import, name)};
}

static uint32_t wrap_of(enum aiTextureMapMode mode)
{
    switch (mode) {
    case aiTextureMapMode_Wrap:
        return WRAP_REPEAT;
    case aiTextureMapMode_Mirror:
        return WRAP_MIRROR;
    default:
        return WRAP_CLAMP;
    }
}

/* assimp states a transform with v up, and ours has it down. */
static void read_transform(const Import *import, const struct aiMaterial *source,
                           enum aiTextureType type, MapSampling *out)
{
    struct aiUVTransform transform = {.mScaling = {.x = 1, .y = 1}};
    unsigned float_count = sizeof transform / sizeof(float);
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), (float *)&transform,
                            &float_count);
    const float scale_u = transform.mScaling.x;
    const float scale_v = transform.mScaling.y;
    const float cosine = cosf(transform.mRotation);
    const float sine = -sinf(transform.mRotation);
    float offset_u = transform.mTranslation.x;
    float offset_v = 1 - scale_v - transform.mTranslation.y;
    if (import->gltf) {
        /* The file's turns about a corner, and assimp has restated it about the middle. */
        offset_u -= scale_u / 2 * (sine - cosine + 1);
        offset_v += scale_v / 2 * (sine + cosine - 1);
    }
    const float rows[2][3] = {
        {cosine * scale_u, sine * scale_v, offset_u},
        {-sine * scale_u, cosine * scale_v, offset_v},
    };
    memcpy(out->uv_from_mesh, rows, sizeof rows);
}

/* It leaves both outputs alone if the material has no texture of this type. */
static void read_map(const Import *import, const struct aiMaterial *source, enum aiTextureType type,
                     ImageSource *image, MapSampling *sampling)
{
    struct aiString name;
    unsigned uv_set = 0;
    enum aiTextureMapMode modes[] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap,
                                     aiTextureMapMode_Wrap}; /* For u, v and w. */
    const enum aiReturn result =
        aiGetMaterialTexture(source, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL);
    if (result != aiReturn_SUCCESS || name.length == 0) {
        return;
    }
    *image = find_image(import, name.data);
    const int filter = property_integer(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(type, 0));
    *sampling = (MapSampling){
        .uv_set = uv_set == 1 ? 1 : 0, /* A vertex keeps two. */
        .wrap_u = wrap_of(modes[0]),
        .wrap_v = wrap_of(modes[1]),
        .filter = filter == GLTF_NEAREST ? FILTER_POINT : FILTER_LINEAR,
    };
    read_transform(import, source, type, sampling);
}

void import_maps(const Import *import, const struct aiMaterial *source, ModelMaterial *out)
{
    /* Of two rows for one kind, the first that the material has is used. */
    static const struct {
        enum aiTextureType type;
        MapKind kind;
    } rows[] = {
        {.type = aiTextureType_DIFFUSE, .kind = MAP_DIFFUSE},
        {.type = aiTextureType_BASE_COLOR, .kind = MAP_DIFFUSE},
        {.type = aiTextureType_EMISSIVE, .kind = MAP_EMISSIVE},
        {.type = aiTextureType_SPECULAR, .kind = MAP_SPECULAR},
        {.type = aiTextureType_NORMALS, .kind = MAP_NORMAL},
        {.type = aiTextureType_LIGHTMAP, .kind = MAP_AO},
        {.type = aiTextureType_METALNESS, .kind = MAP_METALLIC},
        {.type = aiTextureType_DIFFUSE_ROUGHNESS, .kind = MAP_ROUGHNESS},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const MapKind kind = rows[i].kind;
        if (!out->images[kind].path) {
            read_map(import, source, rows[i].type, &out->images[kind], &out->sampling[kind]);
        }
    }
}
