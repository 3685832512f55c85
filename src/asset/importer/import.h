/* What the files that turn assimp's scene into a Model share. Private to this folder. */
#ifndef ASSET_IMPORTER_IMPORT_H
#define ASSET_IMPORTER_IMPORT_H

#include "asset/model.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct Import {
    Model *model;
    const struct aiScene *scene; /* It is never released, so the model may point into it. */
    const char *path;
    bool gltf; /* Or GLB. */
    bool fbx;
    Text file;             /* The bytes of the model's own file. */
    ImageSource *embedded; /* For each of assimp's textures; it has no path until it is used. */
    /* Hears of each file before it is read. */
    void (*announce_file)(void *context, const char *path, FileInfo info);
    void *context;
} Import;

/* Fills the model from the path. After a failure, part of it may be filled. */
bool import_model(Import *import, Error *error);

/* Its steps, in their order. The first runs assimp, which reads every file through us, and returns
 * null on failure. The others take a scene that has been checked and cut into triangles. */
const struct aiScene *import_read(Import *import, Error *error);
void import_meshes(Import *import);
void import_nodes(Import *import); /* With the model's bounds. */
void import_materials(Import *import);
void import_gltf_extensions(Import *import); /* What assimp 5.2 leaves out: emissive strength. */
void import_cameras(Import *import);

/* Fills in one material's images and their sampling. */
void import_maps(const Import *import, const struct aiMaterial *source, ModelMaterial *out);

/* assimp's space is right-handed. Ours is the same with Z turned round. */
static inline Vec3 left_handed(struct aiVector3D vector)
{
    return VEC3(vector.x, vector.y, -vector.z);
}

#endif
