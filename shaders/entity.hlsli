// Where an entity is now: its spin, its parents, and the model node that is being drawn.
#pragma once
#include "shared/entity.h"
#include "view.hlsli"

Buffer<uint4> entity_rows : DIORAMA_REGISTER(t, SLOT_ENTITIES);
Buffer<float4> parent_rows : DIORAMA_REGISTER(t, SLOT_PARENTS); // Transforms to world space.
Buffer<float4> part_rows : DIORAMA_REGISTER(t, SLOT_PARTS);     // Transforms to an entity's space.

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

// From a mesh's space to relative space.
Placed place(Instance instance)
{
    Placed p = place_locally(instance.entity);
#ifdef HAS_TREE
    [branch] if (p.parent != NO_ENTITY) {
        p.transform = combine(load_transform(parent_rows, p.parent), p.transform);
    }
    p.transform = combine(p.transform, load_transform(part_rows, instance.part));
#endif
    p.transform.x.w -= view.eye.x;
    p.transform.y.w -= view.eye.y;
    p.transform.z.w -= view.eye.z;
    return p;
}
