/* A model file as CPU data, in the scene's space: left-handed, Y up, in metres. */
#ifndef ASSET_MODEL_H
#define ASSET_MODEL_H

#include "asset/mesh.h"
#include "base/file.h"
#include "format/format.h"

/* An image in a file of its own, or inside the model. */
typedef struct ImageSource {
    const char *path;  /* For an embedded image, a name for messages. Null for no image. */
    const void *bytes; /* Null for a file. */
    size_t size;
    uint64_t key; /* Of `bytes`. */
} ImageSource;

typedef struct MapSampling {
    float uv_from_mesh[2][3]; /* The rows of an affine transform. */
    uint32_t uv_set, wrap_u, wrap_v, filter;
} MapSampling;

typedef struct ModelMaterial {
    Material material; /* What the file states counts as given. */
    ImageSource images[MAP_COUNT];
    MapSampling sampling[MAP_COUNT];
    float ao_strength;
} ModelMaterial;

typedef struct ModelMesh {
    const Mesh *mesh;  /* Null if it had nothing to draw. */
    uint32_t material; /* An index. */
} ModelMesh;

typedef struct ModelNode {
    const char *name;
    uint32_t parent; /* An earlier node; the first is its own. */
    Mat4 model_from_node;
    const uint32_t *meshes; /* Indices of those that have something to draw. */
    uint32_t mesh_count;
} ModelNode;

/* Let go of one with shared_release. */
typedef struct Model {
    Shared shared;
    Arena arena;
    Watch watch; /* The files that were read for it, but for its textures. */
    ARRAY(ModelMesh) meshes;
    ARRAY(ModelMaterial) materials;
    ARRAY(ModelNode) nodes;
    ARRAY(Camera) cameras;
    ARRAY(const char *) warnings;
    Box bounds;
    Error failure; /* If it has a fault, only the watch is of use. */
} Model;

bool model_has_extension(const char *path);

Model *model_create(void); /* An empty one. */

/* Reads the file in a helper process, which may crash or hang without harm. Never returns null. */
Model *model_load(const char *path);

#endif
