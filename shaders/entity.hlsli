// Where an entity is now: its spin, its parents, and the model node that is being drawn.
#pragma once
#include "shared/entity.h"
#include "shared/rig.h"
#include "view.hlsli"

Buffer<uint4> entity_rows : DIORAMA_REGISTER(t, SLOT_ENTITIES);
Buffer<float4> parent_rows : DIORAMA_REGISTER(t, SLOT_PARENTS); // Transforms to world space.
Buffer<float4> part_rows : DIORAMA_REGISTER(t, SLOT_PARTS);     // Transforms to an entity's space.

#ifdef HAS_POSES
Buffer<uint4> posed_part_rows : DIORAMA_REGISTER(t, SLOT_POSED_PARTS);
Buffer<float4> pose_rows : DIORAMA_REGISTER(t, SLOT_POSES);
#endif

static const Transform NO_TRANSFORM = {float4(1, 0, 0, 0), float4(0, 1, 0, 0), float4(0, 0, 1, 0)};
static const float HUGE = 1e30;

struct Placed {
    Transform transform;
    float3 tint;
    uint parent;
};

float3 apply(Transform t, float4 v)
{
    return float3(dot(t.x, v), dot(t.y, v), dot(t.z, v));
}

float4 combine_row(float4 row, Transform inner)
{
    return row.x * inner.x + row.y * inner.y + row.z * inner.z + float4(0, 0, 0, row.w);
}

Transform combine(Transform outer, Transform inner)
{
    Transform t;
    t.x = combine_row(outer.x, inner);
    t.y = combine_row(outer.y, inner);
    t.z = combine_row(outer.z, inner);
    return t;
}

Transform load_transform(Buffer<float4> rows, uint index)
{
    uint at = TRANSFORM_ROWS * index;
    Transform t = {rows[at], rows[at + 1], rows[at + 2]};
    return t;
}

// The rows' components fill the struct's members in order.
Entity load_entity(uint index)
{
    uint at = ENTITY_ROWS * index;
    uint4 last = entity_rows[at + 3];
    Entity entity = {asfloat(entity_rows[at]), asfloat(entity_rows[at + 1]),
                     asfloat(entity_rows[at + 2]), asfloat(last.xyz), last.w};
    return entity;
}

// Scales; rolls about Z, pitches about X and yaws about Y; then moves.
Transform make_transform(float3 position, float3 degrees, float3 scale)
{
    // A GPU's sine is accurate only within one turn.
    float3 angles = (degrees - 360 * round(degrees / 360)) * (PI / 180);
    float3 s = sin(angles);
    float3 c = cos(angles);
    float3 x_row = float3(c.y * c.z + s.x * s.y * s.z, s.x * s.y * c.z - c.y * s.z, c.x * s.y);
    float3 y_row = float3(c.x * s.z, c.x * c.z, -s.x);
    float3 z_row = float3(s.x * c.y * s.z - s.y * c.z, s.x * c.y * c.z + s.y * s.z, c.x * c.y);
    Transform t;
    t.x = float4(scale * x_row, position.x);
    t.y = float4(scale * y_row, position.y);
    t.z = float4(scale * z_row, position.z);
    return t;
}

// In its parent's space.
Placed place_locally(uint index)
{
    Entity entity = load_entity(index);
    float3 position = entity.position;
    float3 degrees = entity.rotation + entity.spin * view.spin_time;
#ifdef HAS_TREE
    position += index == view.player ? view.player_offset : 0;
    degrees.y += index == view.player ? view.player_yaw : 0;
#endif
    Placed p;
    p.transform = make_transform(position, degrees, entity.scale);
    p.tint = entity.tint;
    p.parent = entity.parent;
    return p;
}

Instance unpack_instance(uint3 words)
{
    Instance instance = {words};
    return instance;
}

#ifdef HAS_POSES
uint slot_for_copy(uint slot, uint offset)
{
    return slot == NO_SLOT ? NO_SLOT : slot + offset;
}

// Its slots are those of this instance.
PosedPart load_posed_part(Instance instance)
{
    uint at = POSED_PART_ROWS * instance.part;
    PosedPart part = {posed_part_rows[at], posed_part_rows[at + 1], posed_part_rows[at + 2]};
    uint copy = instance.entity - part.first_entity;
    part.bone = slot_for_copy(part.bone, copy * part.stride);
    part.first_joint = slot_for_copy(part.first_joint, copy * part.stride);
    part.first_weight = slot_for_copy(part.first_weight, copy * part.stride);
    part.box = slot_for_copy(part.box, copy * part.box_stride);
    return part;
}

// On the wrong side it shrinks to a point, which draws nothing.
Transform follow_pose(Transform t, PosedPart part)
{
    [branch] if (part.bone != NO_SLOT) {
        t = combine(t, load_transform(pose_rows, part.bone));
    }
    [branch] if (part.side != SIDE_EITHER) {
        bool is_mirrored = dot(unit(t.x.xyz), cross(unit(t.y.xyz), unit(t.z.xyz))) < 0;
        float kept = is_mirrored == (part.side == SIDE_MIRRORED) ? 1 : 0;
        t.x.xyz *= kept;
        t.y.xyz *= kept;
        t.z.xyz *= kept;
    }
    return t;
}
#endif

// From a mesh's space, or for a skinned one its model's, to relative space.
Placed place(Instance instance)
{
    Placed p = place_locally(instance.entity);
#ifdef HAS_TREE
    [branch] if (p.parent != NO_ENTITY) {
        p.transform = combine(load_transform(parent_rows, p.parent), p.transform);
    }
    p.transform = combine(p.transform, load_transform(part_rows, instance.part));
#endif
#ifdef HAS_POSES
    p.transform = follow_pose(p.transform, load_posed_part(instance));
#endif
    p.transform.x.w -= view.eye.x;
    p.transform.y.w -= view.eye.y;
    p.transform.z.w -= view.eye.z;
    return p;
}
