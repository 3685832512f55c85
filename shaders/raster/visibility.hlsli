// Whether one instance can show, and at which level of detail.
#pragma once
#include "raster/footprint.hlsli"
#include "shared/cull.h"

ConstantBuffer<CullConstants> cull : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Buffer<float> pyramid : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);
Buffer<float4> level_errors : DIORAMA_REGISTER(t, SLOT_THIRD_INPUT);

static const float DEPTH_SLACK = 1.00001; // So that rounding never lets an instance hide itself.

// Gershgorin's bound on the stretch, which shear could make larger than any one axis.
float greatest_stretch(Axes a)
{
    float3 lengths2 = float3(dot(a.x, a.x), dot(a.y, a.y), dot(a.z, a.z));
    float3 shear = abs(float3(dot(a.x, a.y), dot(a.y, a.z), dot(a.z, a.x)));
    return sqrt(largest(lengths2 + shear + shear.zxy));
}

// Errors grow from level to level, so the coarsest that will do is the count of those that will.
uint choose_level(BatchRow batch, Transform t, Footprint footprint)
{
    float stretch = greatest_stretch(axes_of(t));
    float allowed = cull.allowed_error * footprint.least_w;
    uint first_row = cull.is_shadow != 0 ? batch.shadow_errors : batch.picture_errors;
    uint level = 0;
    [loop] for (uint row = 0; row < batch.error_rows; row++) {
        uint4 will_do = level_errors[first_row + row] * stretch < allowed ? 1 : 0;
        level += will_do.x + will_do.y + will_do.z + will_do.w;
    }
    return level;
}

bool is_beyond_side(Footprint footprint, float4 side)
{
    float2 most_inside = side.xy > 0 ? footprint.high.xy : footprint.low.xy;
    return dot(side.xyz, float3(most_inside, 1)) < 0;
}

bool is_outside_region(Footprint footprint)
{
    CullRegion region = cull.region;
    bool is_in_hole =
        all(footprint.low.xy > region.hole.xy) && all(footprint.high.xy < region.hole.zw);
    return is_in_hole || is_beyond_side(footprint, region.sides[0]) ||
           is_beyond_side(footprint, region.sides[1]);
}

// The centre of the top left pixel is (0, 0).
float2 to_pixel(float x, float y)
{
    return (float2(x, -y) * 0.5 + 0.5) * view.size - 0.5;
}

// Whether every sample of these pixels already holds something nearer than this depth.
bool is_hidden(float2 first, float2 last, float depth)
{
    float side = max(last.x - first.x, last.y - first.y) + 1;
    uint level = (uint)max(ceil(log2(side / cull.pyramid_taps)), 0);
    uint start = cull.pyramid_levels[level].start;
    uint width = cull.pyramid_levels[level].width;
    uint2 first_texel = (uint2)first >> level;
    uint2 last_texel = (uint2)last >> level;
    uint2 at = first_texel;
    bool hidden = true;
    [loop] while (hidden && at.y <= last_texel.y) {
        hidden = pyramid[start + at.y * width + at.x] > depth * DEPTH_SLACK;
        at = at.x < last_texel.x ? uint2(at.x + 1, at.y) : uint2(first_texel.x, at.y + 1);
    }
    return hidden;
}

bool phase_reads_pyramid()
{
    return cull.phase == PHASE_REVEALED || cull.phase == PHASE_UNHIDDEN;
}

// For faces, which cover no sample outside their footprint.
bool may_cover_sample(Footprint footprint)
{
    float2 top_left = to_pixel(footprint.low.x, footprint.high.y);
    float2 bottom_right = to_pixel(footprint.high.x, footprint.low.y);
    float2 first = max(ceil(top_left - cull.edge_margin), 0);
    float2 last = min(floor(bottom_right + cull.edge_margin), view.size - 1);
    bool may_cover = all(first <= last) && !is_outside_region(footprint);
    [branch] if (may_cover && phase_reads_pyramid()) {
        may_cover = !is_hidden(first, last, footprint.high.z);
    }
    return may_cover;
}

bool is_visible(BatchRow batch, Transform t, out uint level)
{
    Footprint footprint = find_footprint(batch, t);
    bool can_cull = cull.culls != 0 && (batch.flags & BATCH_IS_BOUNDED) != 0;
    bool shows_faces = (batch.flags & BATCH_SHOWS_FACES) != 0;
    bool visible = (batch.flags & cull.needed_flags) == cull.needed_flags;
    visible = visible && (!can_cull || is_in_view(footprint));
    [branch] if (visible && can_cull && shows_faces && is_past_near_plane(footprint)) {
        visible = may_cover_sample(footprint);
    }
    level = 0;
    [branch] if (visible) {
        level = choose_level(batch, t, footprint);
    }
    return visible;
}
