// glTF's metallic-roughness model (the glTF 2.0 specification, appendix B), and light from the sky.
#pragma once
#include "lights.hlsli"
#include "mesh.hlsli"

// How a non-metal reflects, after KHR_materials_specular.
struct Reflectance {
    float3 F0;
    float weight;
};

Reflectance material_reflectance()
{
    Reflectance reflectance = {material.reflectance, material.specular_weight};
    return reflectance;
}

// As a roughness. A perfect mirror would reflect a light of no size in no pixel at all.
static const float SMOOTHEST = 0.05;

#ifdef HAS_SOFT
// That of the Glimpse whose highlight is being worked out.
static float2 light_span = 0;

// How much of that light a lobe of this solid angle takes in.
float share_in_lobe(float solid_angle)
{
    float2 widening = 1 + light_span * light_span / max(solid_angle, 1e-8);
    return rsqrt(widening.x * widening.y);
}
#endif

// The same for GGX, with the product of its two alphas.
float share_in_ggx(float alpha2, float NoE)
{
#ifdef HAS_SOFT
    return share_in_lobe(4 * PI * alpha2 * NoE);
#else
    return 1;
#endif
}

#ifdef HAS_PBR
float3 fresnel_schlick(float3 F0, float cosine)
{
    return lerp(F0, 1, pow(1 - cosine, 5));
}

float distribution_ggx(float NoH, float alpha2)
{
    float d = NoH * NoH * (alpha2 - 1) + 1;
    return alpha2 / (PI * d * d);
}

float visibility_smith(float NoL, float NoE, float alpha2)
{
    float to_light = NoL + sqrt(alpha2 + (1 - alpha2) * NoL * NoL);
    float to_eye = NoE + sqrt(alpha2 + (1 - alpha2) * NoE * NoE);
    return 1 / max(to_light * to_eye, 1e-6);
}

// This includes N.L, and the factor of pi that makes a matte surface as bright as in Phong.
float ggx_lobe(float roughness, float3 N, float3 E, float3 L)
{
    float alpha2 = pow(clamp(roughness, SMOOTHEST, 1), 4);
    float NoL = saturate(dot(N, L));
    float NoE = abs(dot(N, E));
    return distribution_ggx(saturate(dot(N, unit(E + L))), alpha2) *
           visibility_smith(NoL, NoE, alpha2) * NoL * PI * share_in_ggx(alpha2, NoE);
}

// The shares of light that the surface reflects, and that it keeps from the colour under it.
void split_light(Surface s, Reflectance r, float EoH, out float3 reflected, out float3 kept)
{
    float3 dielectric = r.weight * fresnel_schlick(r.F0, EoH);
    float3 metal = fresnel_schlick(s.diffuse, EoH);
    reflected = lerp(dielectric, metal, s.metallic);
    kept = lerp(largest(dielectric), metal, s.metallic);
}

void pbr_reflect(Surface s, float3 E, float3 L, out float3 diffuse, out float3 specular)
{
    float3 reflected, kept;
    split_light(s, material_reflectance(), saturate(dot(E, unit(E + L))), reflected, kept);
    diffuse = (1 - kept) * s.diffuse * (1 - s.metallic) * saturate(dot(s.normal, L));
    specular = reflected * ggx_lobe(s.roughness, s.normal, E, L);
}
#endif

// The lobe's albedo is F0 * x + y. Karis, "Physically Based Shading on Mobile", 2014.
float2 lobe_albedo(float roughness, float NoE)
{
    float4 r = roughness * float4(-1, -0.0275, -0.572, 0.022) + float4(1, 0.0425, 1.04, -0.04);
    return float2(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * NoE)) * r.x + r.y) + r.zw;
}

// The shares of light that leave a lobe after one bounce, and after more.
struct Bounces {
    float3 single, multiple;
};

// Counting both keeps white white. Fdez-Aguera, "A Multiple-Scattering Microfacet Model for
// Real-Time Image-based Lighting", 2019.
Bounces lobe_bounces(float3 F0, float2 albedo)
{
    float3 average = F0 + (1 - F0) / 21;
    float lost = saturate(1 - albedo.x - albedo.y);
    Bounces bounces;
    bounces.single = saturate(F0 * albedo.x + albedo.y);
    bounces.multiple = bounces.single * average * lost / (1 - average * lost);
    return bounces;
}

// Of even light from all around, the share that a non-metal keeps from the colour under it.
float kept_from_all_around(Reflectance r, float2 albedo)
{
    Bounces bounces = lobe_bounces(r.F0, albedo);
    return saturate(r.weight * largest(bounces.single + bounces.multiple));
}

#ifdef HAS_SKY
Texture2D sky_irradiance : DIORAMA_REGISTER(t, SLOT_IRRADIANCE);

float3 reflected_sky(Surface s, Reflectance r, float2 albedo, float3 radiance, float3 irradiance)
{
    Bounces dielectric = lobe_bounces(r.F0, albedo);
    Bounces metal = lobe_bounces(saturate(s.diffuse), albedo);
    return lerp(dielectric.single * r.weight, metal.single, s.metallic) * radiance +
           lerp(dielectric.multiple * r.weight, metal.multiple, s.metallic) * irradiance;
}

float3 pbr_under_sky(Surface s, float3 E, float3 irradiance)
{
    float roughness = saturate(s.roughness);
    float2 albedo = lobe_albedo(roughness, saturate(dot(s.normal, E)));
    float3 radiance = sky_reflection(reflect(-E, s.normal), roughness);
    Reflectance r = material_reflectance();
    float3 matte = s.diffuse * (1 - s.metallic) * (1 - kept_from_all_around(r, albedo));
    return reflected_sky(s, r, albedo, radiance, irradiance) + matte * irradiance;
}
#endif
