/* Flattens assimp's tree of nodes into a list, with each transform to the model's space. */
#include "asset/importer/import.h"

#include <stdlib.h>
#include <string.h>

enum { CENTIMETRES_PER_METRE = 100 };
enum { FBX_AXIS_X, FBX_AXIS_Y, FBX_AXIS_Z };

typedef struct PendingNode {
    const struct aiNode *source;
    uint32_t parent;
} PendingNode;

/* assimp names the rows a to d, and cglm takes columns. Z is turned round on both sides. */
Mat4 left_handed_matrix(const struct aiMatrix4x4 *m)
{
    return (Mat4){.raw = {{m->a1, m->b1, -m->c1, 0},
                          {m->a2, m->b2, -m->c2, 0},
                          {-m->a3, -m->b3, m->c3, 0},
                          {m->a4, m->b4, -m->c4, 1}}};
}

static float entry_number(const struct aiMetadataEntry *entry, float fallback)
{
    switch (entry->mType) {
    case AI_INT32:
        return (float)*(const int32_t *)entry->mData;
    case AI_FLOAT:
        return *(const float *)entry->mData;
    case AI_DOUBLE:
        return (float)*(const double *)entry->mData;
    default:
        return fallback;
    }
}

/* Accepts null. */
static float metadata_number(const struct aiMetadata *metadata, const char *key, float fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        if (strcmp(metadata->mKeys[i].data, key) == 0) {
            return entry_number(&metadata->mValues[i], fallback);
        }
    }
    return fallback;
}

/* The rotation, in degrees, that brings the file's up to +Y. */
static Vec3 turn_upright(const struct aiMetadata *metadata)
{
    const float axis = metadata_number(metadata, "UpAxis", FBX_AXIS_Y);
    const float sign = metadata_number(metadata, "UpAxisSign", 1);
    if (axis == FBX_AXIS_Z) {
        return VEC3(90 * sign, 0, 0);
    }
    if (axis == FBX_AXIS_X) {
        return VEC3(0, 0, 90 * sign);
    }
    return VEC3(sign < 0 ? 180.0F : 0, 0, 0);
}

/* Only FBX leaves its units and its up axis for us to apply. */
static Mat4 model_from_file(const struct aiMetadata *metadata)
{
    const float centimetres = metadata_number(metadata, "UnitScaleFactor", CENTIMETRES_PER_METRE);
    const float metres = centimetres / CENTIMETRES_PER_METRE;
    return transform_make(VEC3(0, 0, 0), turn_upright(metadata), VEC3(metres, metres, metres));
}

/* Gives the node those of its meshes that can be drawn, and takes them into the model's bounds. */
static void attach_meshes(const Import *import, const struct aiNode *source, ModelNode *node)
{
    Model *model = import->model;
    uint32_t *indices =
        ARENA_NEW(&model->arena, uint32_t, (size_t)source->mNumMeshes * TOPOLOGY_COUNT);
    node->meshes = indices;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const bool exists = source->mMeshes[i] < import->scene->mNumMeshes;
        for (uint32_t topology = 0; exists && topology < TOPOLOGY_COUNT; topology++) {
            const uint32_t index = import_mesh_index(import, source->mMeshes[i], topology);
            const Mesh *mesh = model->meshes.items[index].mesh;
            if (mesh) {
                indices[node->mesh_count] = index;
                node->mesh_count++;
                model->bounds =
                    box_union(model->bounds, box_transform(mesh->bounds, node->model_from_node));
            }
        }
    }
}

static void add_node(const Import *import, PendingNode pending)
{
    Model *model = import->model;
    const bool is_root = model->nodes.count == 0;
    const Mat4 model_from_parent = is_root ? model_from_file(import->scene->mMetaData)
                                           : model->nodes.items[pending.parent].model_from_node;
    /* An FBX file's root has no transform. From 5.4, assimp gives it one that turns the up axis. */
    const Mat4 parent_from_node = is_root && import->fbx
                                      ? glms_mat4_identity()
                                      : left_handed_matrix(&pending.source->mTransformation);
    ModelNode node = {
        .name = arena_copy_string(&model->arena, pending.source->mName.data),
        .parent = pending.parent,
        .parent_from_node = parent_from_node,
        .model_from_node = glms_mat4_mul(model_from_parent, parent_from_node),
    };
    if (is_root) {
        node.parent_from_node = node.model_from_node;
    }
    node.pose = node_pose_of(node.parent_from_node);
    attach_meshes(import, pending.source, &node);
    ARRAY_PUSH(model->nodes, node);
}

/* Breadth first, since a file's hierarchy may be deeper than the stack. A node's place in the queue
 * is its index in the model. */
void import_nodes(Import *import)
{
    ARRAY(PendingNode) queue = {0};
    ARRAY_PUSH(queue, (PendingNode){.source = import->scene->mRootNode, .parent = 0});
    for (uint32_t index = 0; index < queue.count; index++) {
        add_node(import, queue.items[index]);
        const struct aiNode *source = queue.items[index].source;
        for (unsigned i = 0; i < source->mNumChildren; i++) {
            ARRAY_PUSH(queue, (PendingNode){.source = source->mChildren[i], .parent = index});
        }
    }
    free(queue.items);

    const Model *model = import->model;
    for (size_t left = model->nodes.count; left > 0; left--) {
        const ModelNode *node = &model->nodes.items[left - 1];
        map_put(&import->nodes_by_name, hash_string(0, node->name), node);
    }
}

uint32_t import_find_node(const Import *import, const char *name)
{
    const ModelNode *node = map_get(&import->nodes_by_name, hash_string(0, name));
    return node ? (uint32_t)(node - import->model->nodes.items) : NO_NODE;
}
