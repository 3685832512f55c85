// Bends a vertex by its morph targets, and then by its skin.
#pragma once
#include "entity.hlsli"

Buffer<uint4> rig_rows : DIORAMA_REGISTER(t, SLOT_RIGS);

struct Bent {
    float3 position, normal, tangent;
    Transform skin; // It has yet to be applied to those.
};

void add_morphs(PosedPart part, uint2 offsets, inout Bent bent)
{
    [loop] for (uint i = 0; i < offsets.y; i++) {
        uint at = part.first_rig_row + offsets.x + i * MORPH_OFFSET_ROWS;
        uint4 first = rig_rows[at];
        float weight = pose_rows[TRANSFORM_ROWS * (part.first_weight + first.w)].x;
        [branch] if (weight != 0) {
            bent.position += asfloat(first.xyz) * weight;
            bent.normal += asfloat(rig_rows[at + 1].xyz) * weight;
            bent.tangent += asfloat(rig_rows[at + 2].xyz) * weight;
        }
    }
}

void add_influence(PosedPart part, uint influence, inout Transform sum, inout float total)
{
    [branch] if (influence != 0) {
        float weight = influence & INFLUENCE_WEIGHT_MASK;
        Transform joint =
            load_transform(pose_rows, part.first_joint + (influence >> INFLUENCE_WEIGHT_BITS));
        sum.x += joint.x * weight;
        sum.y += joint.y * weight;
        sum.z += joint.z * weight;
        total += weight;
    }
}

// A vertex that no joint holds stays where it is.
Transform blend_joints(PosedPart part, uint first_row)
{
    Transform sum = (Transform)0;
    float total = 0;
    [loop] for (uint row = 0; row < part.influence_rows; row++) {
        uint4 influences = rig_rows[first_row + row];
        add_influence(part, influences.x, sum, total);
        add_influence(part, influences.y, sum, total);
        add_influence(part, influences.z, sum, total);
        add_influence(part, influences.w, sum, total);
    }
    Transform skin = NO_TRANSFORM;
    [flatten] if (total > 0) {
        skin.x = sum.x / total;
        skin.y = sum.y / total;
        skin.z = sum.z / total;
    }
    return skin;
}

// The size of the tangent's w says which entry of the rig is the vertex's: see asset/binding.h.
Bent bend(Instance instance, float3 position, float3 normal, float4 tangent)
{
    PosedPart part = load_posed_part(instance);
    bool has_morphs = part.first_weight != NO_SLOT;
    uint entry = (uint)abs(tangent.w) - 1;
    uint first_row = part.first_rig_row + entry * (part.influence_rows + (has_morphs ? 1 : 0));

    Bent bent = {position, normal, tangent.xyz, blend_joints(part, first_row)};
    [branch] if (has_morphs) {
        add_morphs(part, rig_rows[first_row + part.influence_rows].xy, bent);
    }
    return bent;
}
