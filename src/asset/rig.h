/* What can move a model: skins, morph targets and clips, as plain data in the scene's space. */
#ifndef ASSET_RIG_H
#define ASSET_RIG_H

#include "asset/mesh.h"
#include "format/curve.h"

typedef struct NodePose {
    Vec3 translation, scale;
    Vec4 rotation; /* A quaternion, with w last. */
} NodePose;

Mat4 node_pose_transform(NodePose pose);
NodePose node_pose_of(Mat4 transform); /* It loses any shear. */

typedef struct Skin {
    const uint32_t *joints;      /* Nodes. */
    const Mat4 *joint_from_mesh; /* For each, as it was when the mesh was bound. */
    uint32_t joint_count;
} Skin;

typedef struct Influence {
    uint32_t joint; /* Among a skin's. It is 0 where the weight is. */
    float weight;
} Influence;

void influences_normalize(Influence *influences, uint32_t count); /* Of one vertex. */

/* What a weight of 1 adds to each of the file's vertices. Any of them may be null. */
typedef struct MorphTarget {
    const Vec3 *positions, *normals, *tangents;
} MorphTarget;

/* Making normals and tangents copies vertices, so these lists go by the file's own. */
typedef struct MeshRig {
    const uint32_t *file_vertices; /* For each vertex of the mesh. */
    uint32_t file_vertex_count;
    const Influence *influences; /* So many for each; their weights add up to 1, or to 0. */
    uint32_t influence_count;
    uint32_t joints_needed; /* None from here on has any weight. */
    const MorphTarget *targets;
    uint32_t target_count;
    bool is_flat; /* The file gave no normals, so they follow the faces. */
} MeshRig;

typedef enum ChannelPath { PATH_TRANSLATION, PATH_ROTATION, PATH_SCALE, PATH_WEIGHTS } ChannelPath;

/* How one property of one node changes. */
typedef struct Channel {
    uint32_t node;
    ChannelPath path;
    Curve curve;
} Channel;

typedef struct Clip {
    const char *name; /* Or null. */
    const Channel *channels;
    uint32_t channel_count;
    float duration;
} Clip;

float clip_last_time(const Clip *clip); /* Of any key; but never below 0. */

/* What bends a mesh. */
typedef struct Posture {
    const Skin *skin;             /* Or null. */
    const Mat4 *model_from_nodes; /* For a skin: one for each node of the model. */
    const float *weights;
    uint32_t weight_count;
} Posture;

/* Whether the skin mirrors most of the mesh, which turns it inside out. */
bool rig_is_mirrored(const Mesh *mesh, const MeshRig *rig, const Posture *posture);

/* A finished copy of the mesh. With a skin, that is in the model's space. */
Mesh *rig_pose_mesh(uint64_t key, const Mesh *mesh, const MeshRig *rig, const Posture *posture);

#endif
