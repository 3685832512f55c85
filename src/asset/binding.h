/* A mesh made ready for the GPU to bend, with its rig packed as shaders/shared/rig.h describes.
 *
 * Vertices with the same influences and offsets share an entry of the rig. A Vertex has no room to
 * say which, so the size of its tangent's last number does, where only the sign mattered. That goes
 * with it into levels of detail and back faces.
 */
#ifndef ASSET_BINDING_H
#define ASSET_BINDING_H

#include "asset/rig.h"
#include "shared/rig.h"

enum {
    MAX_BOUND_JOINTS = 1 << (32 - INFLUENCE_WEIGHT_BITS),
    MAX_BOUND_VERTICES = 16000000, /* A float counts so far. */
};

/* Let go of one with shared_release. */
typedef struct Binding {
    Shared shared;
    const Mesh *mesh;
    ARRAY(uint4) rows;
    uint32_t influence_rows; /* Of each entry; 0 if it has no skin. */
    bool has_morphs;
    bool is_faceted; /* Its normals are to follow its faces, and the mesh's are only stand-ins. */
} Binding;

Binding *binding_create(uint64_t key, const Mesh *mesh, const MeshRig *rig, bool is_skinned);

/* One vertex's share of the rig. */
typedef struct BoundVertex {
    const uint32_t *influences;
    uint32_t influence_count; /* Of those that have any weight. */
    const struct MorphOffset *offsets;
    uint32_t offset_count;
} BoundVertex;

/* For a vertex of its mesh, or of one made from that. */
BoundVertex binding_look_up(const Binding *binding, const Vertex *vertex);

static inline uint32_t influence_joint(uint32_t influence)
{
    return influence >> INFLUENCE_WEIGHT_BITS;
}

/* What bends a mesh at one moment. */
typedef struct BendPose {
    Mat4 *joints; /* Each is model from mesh. */
    float *weights;
} BendPose;

void bend_pose_release(BendPose *pose); /* Accepts a zeroed one. */

Vec3 binding_bend(const Binding *binding, const Vertex *vertex, const BendPose *pose);

/* The poses that a mesh will be seen in, which its levels of detail have to suit. */
typedef struct Bending {
    const Binding *binding;
    const BendPose *poses;
    size_t pose_count;
    float stretch; /* The most that the skin grows it by. Above 0. */
} Bending;

Bending bending_make(const Binding *binding, const BendPose *poses, size_t pose_count);

/* Gives a vertex the same entry of the rig as another. */
void binding_copy_entry(Vertex *vertex, const Vertex *source);

#endif
