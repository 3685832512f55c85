// Whether one instance can show, and at which level of detail.
#pragma once
#include "entity.hlsli"
#include "shared/cull.h"

ConstantBuffer<CullConstants> cull : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Buffer<float> pyramid : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);

static const float HUGE = 1e30;
static const float LINE_SPILL = 4;       // Two pixels at each edge, which a line may cover.
static const float ALLOWED_ERROR = 0.5;  // In pixels, for a level of detail.
static const float DEPTH_SLACK = 1.00001; // So that rounding never lets an instance hide itself.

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

Footprint find_footprint(Transform t)
{
    Axes axes = axes_of(t);
    float4 center = to_clip(float4(apply(t, float4(cull.box_center, 1)), 1));
    float4 x = to_clip(float4(axes.x * cull.box_half.x, 0));
    float4 y = to_clip(float4(axes.y * cull.box_half.y, 0));
    float4 z = to_clip(float4(axes.z * cull.box_half.z, 0));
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

// Gershgorin's bound on the stretch, which shear could make larger than any one axis.
float greatest_stretch(Axes a)
{
    float3 lengths2 = float3(dot(a.x, a.x), dot(a.y, a.y), dot(a.z, a.z));
    float3 shear = abs(float3(dot(a.x, a.y), dot(a.y, a.z), dot(a.z, a.x)));
    return sqrt(largest(lengths2 + shear + shear.zxy));
}

// Errors grow from level to level, so the coarsest that will do is the count of those that will.
uint choose_level(Transform t, Footprint footprint)
{
    float3 errors = cull.level_errors.yzw * greatest_stretch(axes_of(t));
    float3 will_do = errors < ALLOWED_ERROR * footprint.least_w ? 1 : 0;
    return (uint)(will_do.x + will_do.y + will_do.z);
}

// The centre of the top left pixel is (0, 0).
float2 to_pixel(float x, float y)
{
    return (float2(x, -y) * 0.5 + 0.5) * view.size - 0.5;
}

// Whether every sample that the footprint covers already holds something nearer.
bool is_hidden(Footprint footprint)
{
    float2 top_left = to_pixel(footprint.low.x, footprint.high.y);
    float2 bottom_right = to_pixel(footprint.high.x, footprint.low.y);
    float2 first = max(ceil(top_left - cull.edge_margin), 0);
    float2 last = min(floor(bottom_right + cull.edge_margin), view.size - 1);
    float nearest = footprint.high.z * DEPTH_SLACK;
    bool hidden = true;
    [branch] if (all(first <= last)) {
        float side = max(last.x - first.x, last.y - first.y) + 1;
        uint level = (uint)max(ceil(log2(side / cull.pyramid_taps)), 0);
        uint start = cull.pyramid_levels[level].start;
        uint width = cull.pyramid_levels[level].width;
        uint2 first_texel = (uint2)first >> level;
        uint2 last_texel = (uint2)last >> level;
        uint2 at = first_texel;
        [loop] while (hidden && at.y <= last_texel.y) {
            hidden = pyramid[start + at.y * width + at.x] > nearest;
            at = at.x < last_texel.x ? uint2(at.x + 1, at.y) : uint2(first_texel.x, at.y + 1);
        }
    }
    return hidden;
}

bool phase_reads_pyramid()
{
    return cull.phase == PHASE_REVEALED || cull.phase == PHASE_UNHIDDEN;
}

bool is_visible(Transform t, out uint level)
{
    Footprint footprint = find_footprint(t);
    level = choose_level(t, footprint);
    bool is_in_view = all(footprint.inside >= 0) && footprint.front >= 0;
    bool visible = cull.tests_frustum == 0 || is_in_view;
    bool is_past_near_plane = footprint.least_w > 0 && footprint.high.z < 1;
    [branch] if (visible && phase_reads_pyramid() && is_past_near_plane) {
        visible = !is_hidden(footprint);
    }
    return visible;
}
