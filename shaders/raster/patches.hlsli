// The surface at each pixel, from the picture's depth alone; and how a tile of pixels shares out
// the samples of an average, so that no earlier frame is needed.
#pragma once
#include "view.hlsli"

Texture2D<float> depth_levels : DIORAMA_REGISTER(t, SLOT_INPUT);

static const int TILE_SIDE = 4;
static const int TILE_RIM = TILE_SIDE / 2;
static const float NOTHING_THERE = 1e18; // A depth whose square still fits a float.

// In the view's own space: right, down and forward.
struct Patch {
    float3 position, normal;
};

float depth_of_level(float level)
{
    // Clip space's z is `at_eye`, and `rate` more for each unit of depth.
    float rate = dot(view.clip_rows[2].xyz, view.forward);
    float at_eye = view.clip_rows[2].w;
    float2 fraction =
        view.orthographic != 0 ? float2(level - at_eye, rate) : float2(at_eye, level - rate);
    return fraction.x / fraction.y;
}

float3 position_at(int2 pixel)
{
    float level = depth_levels.Load(int3(clamp(pixel, 0, (int2)view.size - 1), 0));
    bool is_there = level > 0 && all(pixel >= 0) && all(pixel < (int2)view.size);
    float depth = is_there ? depth_of_level(level) : NOTHING_THERE;
    float2 half_view = float2(length(view.right), length(view.up));
    float2 across = (((float2)pixel + 0.5) / view.size * 2 - 1) * half_view;
    return float3(view.orthographic != 0 ? across : across * depth, depth);
}

float3 along_world_axes(float3 in_view)
{
    return unit(view.right) * in_view.x - unit(view.up) * in_view.y + view.forward * in_view.z;
}

// How far a neighbour is from going on in a line with the next, or from being level.
float unevenness(float3 here, float3 neighbour, float3 next)
{
    return min(abs(2 * neighbour.z - next.z - here.z), 2 * abs(neighbour.z - here.z));
}

// Toward the more even neighbour, so that an edge bends no normal. A thing that is one pixel wide
// is taken to face the camera.
float3 step_along_surface(int2 pixel, float3 here, int2 axis, float gap)
{
    float3 before = position_at(pixel - axis);
    float3 after = position_at(pixel + axis);
    float of_before = unevenness(here, before, position_at(pixel - 2 * axis));
    float of_after = unevenness(here, after, position_at(pixel + 2 * axis));
    float3 along = unit(of_before < of_after ? here - before : after - here);
    return min(of_before, of_after) < gap ? along : float3(axis, 0);
}

// A step of more than `gap` is taken to be onto another surface.
Patch patch_at(int2 pixel, float gap)
{
    Patch patch;
    patch.position = position_at(pixel);
    patch.normal = unit(cross(step_along_surface(pixel, patch.position, int2(0, 1), gap),
                              step_along_surface(pixel, patch.position, int2(1, 0), gap)));
    return patch;
}

// Where a pixel's samples lie among its tile's. Each is from 0 to 1, and far from its neighbours'.
struct Scatter {
    float turn, stagger;
};

Scatter scatter_at(int2 pixel)
{
    uint2 in_tile = (uint2)pixel % TILE_SIDE;
    uint tile_size = TILE_SIDE * TILE_SIDE;
    uint place = (in_tile.x + in_tile.y) % TILE_SIDE * TILE_SIDE + in_tile.x;
    Scatter scatter;
    scatter.turn = ((float)place + 0.5) / tile_size;
    scatter.stagger = ((float)(place * 7 % tile_size) + 0.5) / tile_size;
    return scatter;
}

// For an average of those that lie in the patch's plane, up to TILE_RIM pixels away. That square is
// a pixel wider than a tile, so that it is centred, and its rim counts half.
float neighbour_weight(Patch patch, int2 pixel, int2 offset, float gap)
{
    float tolerance = 2 * pixel_width(patch.position.z);
    float3 away = position_at(pixel + offset) - patch.position;
    float weight = saturate(1 - abs(dot(away, patch.normal)) / tolerance);
    weight *= length(away) < gap + 4 * tolerance ? 1 : 0;
    float2 by_rim = abs(offset) == TILE_RIM ? 0.5 : 1;
    return weight * by_rim.x * by_rim.y;
}
