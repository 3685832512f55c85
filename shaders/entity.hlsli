// Where an entity is now: its spin, its parents, and the model node that is being drawn.
#pragma once
#include "view.hlsli"

static const uint NO_ENTITY = 0xffffffffu;

Buffer<uint4> entity_rows : register(t0, space1);  // Four an entity.
Buffer<float4> parent_rows : register(t1, space1); // Three a parent, to world space.
Buffer<float4> part_rows : register(t2, space1);   // Three a model node, to its entity's space.

struct Transform {
    float4 x, y, z; // Rows.
};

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
    Transform t;
    t.x = rows[3 * index];
    t.y = rows[3 * index + 1];
    t.z = rows[3 * index + 2];
    return t;
}

// In its parent's space: scaled; rolled about Z, pitched about X, yawed about Y; moved.
Placed place_locally(uint entity)
{
    float4 a = asfloat(entity_rows[4 * entity]);
    float4 b = asfloat(entity_rows[4 * entity + 1]);
    float4 c = asfloat(entity_rows[4 * entity + 2]);
    uint4 d = entity_rows[4 * entity + 3];
    float3 position = a.xyz, scale = float3(b.zw, c.x);
    float3 angles = float3(a.w, b.xy) + c.yzw * view_spin_time;
#ifdef HAS_TREE
    position += entity == view_player ? view_player_offset : 0;
    angles.y += entity == view_player ? view_player_yaw : 0;
#endif
    // A GPU's sine is accurate only within one turn.
    angles = (angles - 360 * round(angles / 360)) * (PI / 180);
    float3 s = sin(angles), k = cos(angles);
    Placed p;
    p.transform.x = float4(scale * float3(k.y * k.z + s.x * s.y * s.z, s.x * s.y * k.z - k.y * s.z,
                                          k.x * s.y), position.x);
    p.transform.y = float4(scale * float3(k.x * s.z, k.x * k.z, -s.x), position.y);
    p.transform.z = float4(scale * float3(s.x * k.y * s.z - s.y * k.z, s.x * k.y * k.z + s.y * s.z,
                                          k.x * k.y), position.z);
    p.tint = asfloat(d.xyz);
    p.parent = d.w;
    return p;
}

// From a mesh's space to relative space. An instance is an entity and a part.
Placed place(uint2 instance)
{
    Placed p = place_locally(instance.x);
#ifdef HAS_TREE
    [branch] if (p.parent != NO_ENTITY) {
        p.transform = combine(load_transform(parent_rows, p.parent), p.transform);
    }
    p.transform = combine(p.transform, load_transform(part_rows, instance.y));
#endif
    p.transform.x.w -= view_eye.x;
    p.transform.y.w -= view_eye.y;
    p.transform.z.w -= view_eye.z;
    return p;
}
