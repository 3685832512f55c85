// What a thin film reflects, as KHR_materials_iridescence gives it. Belcour and Barla, "A Practical
// Extension to Microfacet Theory for the Modeling of Varying Iridescence", 2017.
#pragma once
#include "pbr.hlsli"

#ifdef HAS_LAYERS
// Of light that meets a boundary head-on.
float3 reflectance_between(float3 ior, float other_ior)
{
    float3 ratio = (ior - other_ior) / (ior + other_ior);
    return ratio * ratio;
}

// One bell curve of the eye's response, in Fourier space. The units are micrometres.
float3 response_curve(float3 height, float3 middle, float3 variance, float phase, float3 shift)
{
    return height * sqrt(2 * PI * variance) * cos(middle * phase + shift) *
           exp(-variance * phase * phase);
}

// The colour of two rays that interfere, when one has gone `detour` nanometres farther.
float3 interference_color(float detour, float3 shift)
{
    // The paper's fit to the CIE 1931 curves. X has two peaks.
    float phase = 2 * PI * detour / 1000;
    float3 xyz = response_curve(float3(5.4856, 4.4201, 5.2481), float3(1.6810, 1.7953, 2.2084),
                                float3(4.3278e-3, 9.3046e-3, 6.6121e-3), phase, shift);
    xyz.x += response_curve(0.9747, 2.2399, 4.5282e-3, phase, shift).x;
    xyz /= 1.0685;
    return float3(dot(float3(3.2404542, -1.5371385, -0.4985314), xyz),
                  dot(float3(-0.9692660, 1.8760108, 0.0415560), xyz),
                  dot(float3(0.0556434, -0.2040259, 1.0572252), xyz));
}

// For a film in air, whose index is at least 1, on a base that would reflect F0 head-on.
float3 thin_film_reflectance(float film_ior, float nanometres, float3 F0, float NoE)
{
    float cosine_in_film = sqrt(1 - (1 - NoE * NoE) / (film_ior * film_ior));
    float3 root = sqrt(clamp(F0, 0, 0.9999)); // A reflectance of 1 has an endless index.
    float3 base_ior = (1 + root) / (1 - root);

    float3 at_top = fresnel_schlick(reflectance_between(film_ior, 1), NoE);
    float3 at_base = fresnel_schlick(reflectance_between(base_ior, film_ior), cosine_in_film);
    float3 into_film = 1 - at_top;
    float3 round_trip = clamp(at_top * at_base, 1e-5, 0.9999);
    float3 from_below = into_film * into_film * at_base / (1 - round_trip);

    // A wave turns over where it meets a lower index: always at the top, and maybe at the base.
    float3 shift = base_ior < film_ior ? 2 * PI : PI;
    float detour = 2 * film_ior * nanometres * cosine_in_film;
    float3 first = (from_below - into_film) * sqrt(round_trip);
    float3 second = first * sqrt(round_trip);
    return saturate(at_top + from_below + 2 * first * interference_color(detour, shift) +
                    2 * second * interference_color(2 * detour, 2 * shift));
}
#endif
