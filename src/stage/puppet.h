/* A model as an entity's clips and keyed parts move it. Plain data, but for working out a pose.
 *
 * Only the nodes that move by themselves are kept, as links. Every other node is at a fixed place
 * in the nearest link above it. A pose is a list of outputs: bones, each of which carries a mesh or
 * is a joint of a skin, and the weights of morph targets. shaders/raster/poses.hlsl works them out
 * for drawing, and the functions here for whatever else needs them.
 */
#ifndef STAGE_PUPPET_H
#define STAGE_PUPPET_H

#include "asset/binding.h"
#include "asset/model.h"
#include "scene/query.h"
#include "stage/batch.h"

/* An entity plays one clip. The player blends that with a second. */
enum { CLIP_OWN, CLIP_WALK, CLIPS_AT_ONCE };
enum { POSE_PATHS = PATH_WEIGHTS }; /* Those before it. */

/* What a link can do to a point, at any time. */
typedef struct LinkReach {
    Box translations;
    float most_scale;
    bool turns_or_scales;
} LinkReach;

/* From its own space, a point goes through `change`, the pose and `before`, to its parent's. */
typedef struct Link {
    uint32_t parent; /* An earlier link, or NO_SLOT. */
    uint32_t depth;
    Mat4 before;
    NodePose rest;                                  /* For what a clip leaves alone. */
    const Curve *curves[CLIPS_AT_ONCE][POSE_PATHS]; /* Any may be null. */
    const PartDef *change;                          /* Or null. */
    LinkReach reach;
    bool may_flip; /* It or a link above it may be mirrored at some times, and not at others. */
} Link;

typedef struct Bone {
    uint32_t link; /* Or NO_SLOT, for one that stands still in the model. */
    Mat4 link_from_bone;
} Bone;

/* The weight of one morph target. */
typedef struct Weight {
    const Curve *curves[CLIPS_AT_ONCE]; /* Either may be null. */
    uint32_t target;
    float rest;
} Weight;

typedef struct Output {
    bool is_weight;
    union {
        Bone bone;
        Weight weight;
    };
} Output;

/* Holds the vertices that one joint has any hold on, in the mesh's space, however they morph. */
typedef struct JointBox {
    uint32_t bone; /* An output; or NO_SLOT for the vertices that no joint holds. */
    Box box;
} JointBox;

/* A mesh that a skin or morph targets bend. */
typedef struct Bend {
    const Binding *binding;
    uint32_t first_joint, first_weight; /* Outputs, or NO_SLOT. */
    uint32_t joint_count, weight_count;
    uint32_t skinned_index; /* Among the puppet's skinned ones. */
    Box morphed;            /* Holds it before any skin bends it. */
    const JointBox *joint_boxes;
    uint32_t joint_box_count;
    bool is_mirrored; /* By its skin. */
} Bend;

static inline bool bend_is_skinned(const Bend *bend) /* Accepts null. */
{
    return bend && bend->first_joint != NO_SLOT;
}

typedef struct Puppet {
    const Clip *clips[CLIPS_AT_ONCE]; /* Either may be null. */
    ARRAY(Link) links;
    ARRAY(Output) outputs;
    ARRAY(const Bend *) skinned;
    const Bone *nodes; /* Where each of the model's is. */
} Puppet;

/* The copies of one placement, each posed as a puppet. */
typedef struct Actor {
    const Puppet *puppet;
    const Placement *placement;
    uint32_t index; /* Among the stage's. */
    Timing timings[CLIPS_AT_ONCE];
    uint32_t pose_count; /* Copies with the same clock share one. */
} Actor;

/* How far one copy has got. */
typedef struct PoseTime {
    double scene_time; /* For its keyed parts. */
    float in_clip[CLIPS_AT_ONCE];
    float walk_share;
} PoseTime;

PoseTime actor_time(const Actor *actor, const Scene *scene, uint32_t entity, const Moment *moment);

Mat4 puppet_place_bone(const Puppet *puppet, Bone bone, const PoseTime *time); /* In the model. */

bool puppet_mirrors(const Puppet *puppet, Bone bone); /* For one that cannot flip. */

BendPose puppet_pose_bend(const Puppet *puppet, const Bend *bend, const PoseTime *time);

/* A box, and where it stands. */
typedef struct PlacedBox {
    Box box;
    Mat4 entity_from_box;
} PlacedBox;

/* Holds the mesh as one entity shows it at a moment. */
PlacedBox part_place(const Part *part, const Mesh *mesh, const Scene *scene, uint32_t entity,
                     const Moment *moment);

/* Holds a box of the bone's at all times, in the model's space. */
Box puppet_sweep(const Puppet *puppet, Bone bone, Box box);

#endif
