// The glow of cloth, as KHR_materials_sheen gives it. Estevez and Kulla, "Production Friendly
// Microfacet Sheen BRDF", 2017.
#pragma once
#include "view.hlsli"

#ifdef HAS_LAYERS
// Below this, the lobe is a rim thinner than a pixel.
static const float SMOOTHEST_SHEEN = 0.07;

float distribution_charlie(float NoH, float alpha)
{
    float sine2 = max(1 - NoH * NoH, 1e-12); // pow is undefined at 0.
    return (2 + 1 / alpha) * pow(sine2, 0.5 / alpha) / (2 * PI);
}

// The paper's fit.
float sheen_curve(float x, float alpha)
{
    float smoothness = (1 - alpha) * (1 - alpha);
    float a = lerp(21.5473, 25.3245, smoothness);
    float b = lerp(3.82987, 3.32435, smoothness);
    float c = lerp(0.19823, 0.16801, smoothness);
    float d = lerp(-1.97760, -1.27393, smoothness);
    float e = lerp(-4.32054, -4.85967, smoothness);
    return a / (1 + b * pow(max(x, 1e-12), c)) + d * x + e;
}

float sheen_masking(float cosine, float alpha)
{
    float curve = sheen_curve(min(cosine, 1 - cosine), alpha);
    return exp(cosine < 0.5 ? curve : 2 * sheen_curve(0.5, alpha) - curve);
}

// With N.L and pi, as pbr_reflect has them.
float sheen_lobe(float roughness, float NoH, float NoL, float NoE)
{
    float alpha = pow(clamp(roughness, SMOOTHEST_SHEEN, 1), 2);
    float masking = 1 + sheen_masking(NoE, alpha) + sheen_masking(NoL, alpha);
    float visibility = saturate(1 / max(4 * masking * NoE * NoL, 1e-6));
    return distribution_charlie(NoH, alpha) * visibility * NoL * PI;
}

// The lobe's integral. This is our own fit, which holds from a roughness of 0.15.
float sheen_albedo(float roughness, float cosine)
{
    float r = clamp(roughness, 0.15, 1);
    float3 powers = float3(1, sqrt(cosine), cosine * cosine);
    float3 weights = float3(0.912, 0.194, -2.447) + float3(-0.267, 0.654, 1.707) / r +
                     float3(-0.839, 0.655, 1.25) * r;
    return min(exp(-dot(weights, powers)), 1);
}
#endif
