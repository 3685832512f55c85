/* What the files that turn assimp's scene into a Model share. Private to this folder. */
#ifndef ASSET_IMPORTER_IMPORT_H
#define ASSET_IMPORTER_IMPORT_H

#include "asset/model_files.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct Import {
    Model *model;
    const struct aiScene *scene; /* It is never released, so the model may point into it. */
    const char *path;
    bool fbx, obj;
    FileFinder finder;
    Map mtl_materials;        /* For an OBJ: what assimp does not read of each, by its name. */
    uint32_t smoothing_group; /* Of the faces that have no normals, and no mark of their own. */
    Text file;                /* The bytes of the model's own file. */
    ImageSource *embedded;    /* For each of assimp's textures; it has no path until it is used. */
    Map nodes_by_name;        /* The first of each name. */
    uint32_t **file_vertices; /* For each of the model's meshes that can bend: MeshRig's. */

    /* Hears of each file before it is read. */
    void (*announce_file)(void *context, const char *path, FileInfo info);
    void *context;
} Import;

/* Fills the model from the path. After a failure, part of it may be filled. */
bool import_model(Import *import, Error *error);

/* Its steps, in their order. The first runs assimp, which reads every file through us, and returns
 * null on failure. The others take a scene that has been checked and cut into triangles. */
const struct aiScene *import_read(Import *import, Error *error);
void import_meshes(Import *import); /* Of each of assimp's, one for each topology. */
void import_nodes(Import *import);  /* With the model's bounds. */
void import_rigs(Import *import);
void import_clips(Import *import);
void import_materials(Import *import);
void import_cameras(Import *import);

#define NO_NODE UINT32_MAX
uint32_t import_find_node(const Import *import, const char *name); /* After import_nodes. */

static inline bool import_mesh_bends(const struct aiMesh *mesh)
{
    return mesh->mNumBones > 0 || mesh->mNumAnimMeshes > 0;
}

Mat4 left_handed_matrix(const struct aiMatrix4x4 *m);

/* Fills in one material's images and their sampling. */
void import_maps(Import *import, const struct aiMaterial *source, ModelMaterial *out);

/* Where in the model's list the part of one of assimp's meshes that has this topology is. */
static inline uint32_t import_mesh_index(const Import *import, uint32_t mesh, uint32_t topology)
{
    return topology * import->scene->mNumMeshes + mesh;
}

/* assimp's space is right-handed. Ours is the same with Z turned round. */
static inline Vec3 left_handed(struct aiVector3D vector)
{
    return VEC3(vector.x, vector.y, -vector.z);
}

#endif
