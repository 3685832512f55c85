/* What the GPU knows of tracks and clips. src/frame/motion_tables.c fills these in.
 *
 * All but the timers lie in one buffer, as rows of four words, and name each other by their first
 * row. Nothing is at row 0, which stands for none. */
#ifndef DIORAMA_SHARED_MOTION_H
#define DIORAMA_SHARED_MOTION_H

#include "shared/entity.h"
#include "shared/rig.h"

#define NO_ROW 0

#define SLOT_MOTION_ROWS 0
#define SLOT_CURVE_NUMBERS 1
#define SLOT_TIMERS 2
#define SLOT_EXTRAS 3
#define SLOT_EARLIER 4 /* What the step before has made. */

/* A Curve of src/format/curve.h. Its times and values are among the curves' numbers. */
struct CurveRow {
    uint first_time;
    uint first_value;
    uint key_count;
    uint ease;
    uint width;
    uint timer; /* This and the bounds are for a track. */
    float least;
    float most;
};

/* A Timing, at the time of the frame. */
struct Timer {
    float time;
    float speed;
    float span;
    float repeat;
};

/* The copies of one keyed placement. Each has a thread. */
struct MoverRow {
    uint first_thread;
    uint first_entity;
    uint first_extra; /* Or NO_SLOT. */
    uint tinted_by;   /* The mover of its group. */
    uint position;    /* The rest are curves. */
    uint rotation;
    uint scale;
    uint tint;
    uint4 spread; /* In x. */
};
#define MOVER_ROWS 3

/* Three steps make a pose, and each has a thread for each thing that it makes. */
#define STEP_LINKS 0
#define STEP_OUTPUTS 1
#define STEP_BOXES 2
#define POSE_STEPS 3

/* An Actor of src/stage/puppet.h. Each uint3 has a number for each step. */
struct ActorRow {
    uint3 first_slots;
    uint first_extra; /* Or NO_SLOT. */
    uint3 counts;     /* In one pose. */
    uint first_timer; /* That of its own clip. The walk's is the next. */
    uint3 first_rows; /* Of its puppet's links, outputs and skins. */
    uint walks;
};
#define ACTOR_ROWS 3

/* A vector, or the track that gives it. */
struct KeyedVector {
    float3 value;
    uint curve;
};

struct LinkRow {
    struct Transform before;
    float3 translation;
    uint parent; /* Among its puppet's, or NO_SLOT. */
    float4 rotation;
    float3 scale;
    uint is_changed;
    uint4 own_curves; /* Of translation, rotation and scale. */
    uint4 walk_curves;
    struct KeyedVector change_position;
    struct KeyedVector change_rotation;
    struct KeyedVector change_scale;
};
#define LINK_ROWS 11

/* A bone, or a weight. Either takes a Transform among the poses, a weight as its first number. */
struct OutputRow {
    uint is_weight;
    uint link; /* Or NO_SLOT. */
    uint own_curve;
    uint walk_curve;
    uint target;
    float rest;
    uint2 unused;
    struct Transform link_from_bone;
};
#define OUTPUT_ROWS 5

/* A skin's row has the first row of its joints' boxes, and their count. */
struct JointBoxRow {
    float3 center;
    uint bone; /* An output, or NO_SLOT. */
    float3 half_size;
    uint unused;
};
#define JOINT_BOX_ROWS 2

#endif
