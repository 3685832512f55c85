// Where an instance's box falls in the view.
#pragma once
#include "batch.hlsli"
#include "entity.hlsli"

static const float LINE_SPILL = 4; // Two pixels at each edge, which a line may cover.

// What the eight corners of the mesh's box come to on the screen.
struct Footprint {
    float3 low, high; // After the divide by w.
    float4 inside;    // How far the best corner is inside each side plane.
    float front;      // And inside the near plane.
    float least_w;
};

// The columns of a transform.
struct Axes {
    float3 x, y, z;
};

Axes axes_of(Transform t)
{
    Axes axes;
    axes.x = float3(t.x.x, t.y.x, t.z.x);
    axes.y = float3(t.x.y, t.y.y, t.z.y);
    axes.z = float3(t.x.z, t.y.z, t.z.z);
    return axes;
}

#ifdef HAS_POSES
Buffer<float4> posed_box_rows : DIORAMA_REGISTER(t, SLOT_POSED_BOXES);
#endif

// A skinned mesh has a box for each pose. Its batch's is only a margin round that.
BatchRow load_batch_of(Instance instance)
{
    BatchRow batch = load_batch(instance.batch);
#ifdef HAS_POSES
    uint box = load_posed_part(instance).box;
    [branch] if (box != NO_SLOT) {
        batch.box_center = posed_box_rows[POSED_BOX_ROWS * box].xyz;
        batch.box_half += posed_box_rows[POSED_BOX_ROWS * box + 1].xyz;
    }
#endif
    return batch;
}

Footprint find_footprint(BatchRow batch, Transform t)
{
    Axes axes = axes_of(t);
    float4 center = to_clip(float4(apply(t, float4(batch.box_center, 1)), 1));
    float4 x = to_clip(float4(axes.x * batch.box_half.x, 0));
    float4 y = to_clip(float4(axes.y * batch.box_half.y, 0));
    float4 z = to_clip(float4(axes.z * batch.box_half.z, 0));
    Footprint footprint;
    footprint.low = HUGE;
    footprint.high = -HUGE;
    footprint.inside = -HUGE;
    footprint.front = -HUGE;
    footprint.least_w = HUGE;
    [unroll] for (uint i = 0; i < 8; i++) {
        float4 corner = center;
        corner += (i & 1) != 0 ? x : -x;
        corner += (i & 2) != 0 ? y : -y;
        corner += (i & 4) != 0 ? z : -z;
        float4 edges = corner.w * (1 + LINE_SPILL / view.size.xyxy);
        footprint.inside = max(footprint.inside, edges + float4(corner.xy, -corner.xy));
        footprint.front = max(footprint.front, corner.w - corner.z);
        footprint.least_w = min(footprint.least_w, corner.w);
        footprint.low = min(footprint.low, corner.xyz / corner.w);
        footprint.high = max(footprint.high, corner.xyz / corner.w);
    }
    return footprint;
}

bool is_in_view(Footprint footprint)
{
    return all(footprint.inside >= 0) && footprint.front >= 0;
}

// If not, its low and its high mean nothing.
bool is_past_near_plane(Footprint footprint)
{
    return footprint.least_w > 0 && footprint.high.z < 1;
}
