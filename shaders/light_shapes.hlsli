// Stands a light of no size in for one that has a size, as one point of a surface sees it.
//
// A matte colour takes the light from its mean direction. A highlight takes it from the part that
// is nearest the mirror direction, and is then dimmed as much as it has been widened: see
// `share_in_lobe`. That is after Karis, "Real Shading in Unreal Engine 4", 2013.
#pragma once
#include "lights.hlsli"

#ifdef HAS_SOFT
struct Glimpse {
    float3 mean, nearest; // Directions to the light.
    float2 span;          // Of the light. Their product is about its solid angle.
    float strength;       // Of an area light, in place of one over the square of its distance.
};

// The turn from one unit vector to another, as its axis times its angle.
float3 edge_turn(float3 from, float3 to)
{
    float3 axis = cross(from, to - from);
    float sine = length(axis);
    float cosine = dot(from, to);
    // A GPU's arc tangent is too coarse for a short edge.
    bool is_short = sine < 0.2 && cosine >= 0;
    float series = 1 + sine * sine * (1.0 / 6 + sine * sine * 0.075);
    return axis * (is_short ? series : atan2(sine, cosine) / max(sine, 1e-9));
}

// What the outline of a light has come to so far. The horizon may cut it in two places.
struct Outline {
    float3 turns;
    float3 sets_at, rises_at;
};

void add_edge(float3 from, float3 to, float3 N, inout Outline outline)
{
    float from_height = dot(from, N);
    float to_height = dot(to, N);
    bool sets = from_height > 0 && to_height <= 0;
    bool rises = from_height <= 0 && to_height > 0;
    float3 crossing = unit(from * abs(to_height) + to * abs(from_height));
    outline.sets_at = sets ? crossing : outline.sets_at;
    outline.rises_at = rises ? crossing : outline.rises_at;
    float3 turn = edge_turn(rises ? crossing : unit(from), sets ? crossing : unit(to));
    outline.turns += from_height > 0 || to_height > 0 ? turn : 0;
}

// The mean of L * cos(at the light) / d^2 over the rectangle, where that is above the horizon of
// N. Lambert's formula gives it from the edges alone.
float3 rectangle_light(float3 middle, float3 across, float3 along, float3 N)
{
    float3 a = middle - across - along;
    float3 b = middle - across + along;
    float3 c = middle + across + along;
    float3 d = middle + across - along;
    Outline outline = (Outline)0;
    add_edge(a, b, N, outline);
    add_edge(b, c, N, outline);
    add_edge(c, d, N, outline);
    add_edge(d, a, N, outline);
    float3 turns = outline.turns + edge_turn(outline.sets_at, outline.rises_at);
    return turns / (8 * length(across) * length(along));
}

// The point of a rectangle that is nearest a ray, or near enough.
float3 nearest_on_rectangle(GpuLight light, float3 middle, float3 along, float3 ray)
{
    float approach = max(dot(ray, -light.direction), 0.01);
    float3 in_plane = ray * dot(middle, -light.direction) / approach - middle;
    float3 across = light.half_width;
    return middle + across * clamp(dot(in_plane, across) / dot(across, across), -1, 1) +
           along * clamp(dot(in_plane, along) / dot(along, along), -1, 1);
}

Glimpse glimpse_rectangle(GpuLight light, float3 middle, float3 N, float3 mirrored)
{
    float3 along = rectangle_height(light);
    float3 L = unit(middle);
    float facing = saturate(dot(L, -light.direction));
    float distance2 = max(dot(middle, middle), 1e-12);
    float2 half_size = float2(length(light.half_width), light.size);
    // From afar, the edges' terms would cancel to rounding, and the light is as good as a point.
    bool is_far = dot(half_size, half_size) < 1e-4 * distance2;
    float3 sum = is_far ? L * facing / distance2
                        : rectangle_light(middle, light.half_width, along, N);

    Glimpse glimpse;
    glimpse.mean = unit(sum);
    glimpse.strength = facing > 0 ? length(sum) : 0;
    glimpse.nearest = unit(nearest_on_rectangle(light, middle, along, mirrored));
    glimpse.span = 2 * half_size * sqrt(glimpse.strength);
    return glimpse;
}

// `sine` is that of the angle from the middle of a disc to its rim.
Glimpse glimpse_disc(float3 L, float sine, float3 mirrored)
{
    float cosine = sqrt(1 - sine * sine);
    float3 aside = unit(mirrored - L * dot(L, mirrored));
    Glimpse glimpse;
    glimpse.mean = L;
    glimpse.strength = 0;
    glimpse.nearest = dot(L, mirrored) > cosine ? mirrored : L * cosine + aside * sine;
    glimpse.span = sine * sqrt(2 * PI / (1 + cosine));
    return glimpse;
}

Glimpse glimpse_light(GpuLight light, float3 relative, float3 N, float3 E)
{
    float3 mirrored = reflect(-E, N);
    float3 to_light = light.relative - relative;
    float3 L = toward_light(light, relative);
    Glimpse glimpse = glimpse_disc(L, disc_sine(light, to_light), mirrored);
    [branch] if (light.type == LIGHT_AREA) {
        glimpse = glimpse_rectangle(light, to_light, N, mirrored);
    }
    return glimpse;
}
#endif
