// Picks directions: about a normal, and off the tiny facets of a rough surface.
#pragma once
#include "view.hlsli"

// A GGX lobe, as pbr.hlsli and pbr_layers.hlsli have it.
struct Facets {
    float3 normal, along;
    float2 alpha; // Along, and across.
};

Facets round_facets(float3 normal, float alpha)
{
    Facets facets = {normal, any_side_of(normal), alpha, alpha};
    return facets;
}

float3 about_axis(float3 axis, float sine, float cosine, float turns)
{
    float3 side = any_side_of(axis);
    float3 outward = side * cos(2 * PI * turns) + cross(axis, side) * sin(2 * PI * turns);
    return outward * sine + axis * cosine;
}

// Its likelihood, times pi, is its cosine.
float3 pick_matte_direction(float3 normal, float2 u)
{
    return about_axis(normal, sqrt(u.y), sqrt(1 - u.y), u.x);
}

float3 into_facets(Facets facets, float3 v)
{
    float3 across = cross(facets.normal, facets.along);
    return float3(dot(v, facets.along), dot(v, across), dot(v, facets.normal));
}

// The normal of a facet, as likely as it is to be seen from E. Dupuy and Benyoub, "Sampling Visible
// GGX Normals with Spherical Caps", 2023.
float3 pick_facet(Facets facets, float3 E, float2 u)
{
    float3 stretched = unit(into_facets(facets, E) * float3(facets.alpha, 1));
    float height = (1 - u.y) * (1 + stretched.z) - stretched.z;
    float radius = sqrt(saturate(1 - height * height));
    float3 on_cap = float3(radius * cos(2 * PI * u.x), radius * sin(2 * PI * u.x), height);
    float3 halfway = on_cap + stretched;
    float2 lean = halfway.xy * facets.alpha;
    return unit(facets.along * lean.x + cross(facets.normal, facets.along) * lean.y +
                facets.normal * max(halfway.z, 1e-6));
}

// The share of the facets that L reaches: Smith's G1.
float facets_reached(Facets facets, float3 L)
{
    float3 local = into_facets(facets, L);
    return 2 * max(local.z, 0) / (abs(local.z) + length(local * float3(facets.alpha, 1)) + 1e-9);
}
