// Lights a pbr surface that has layers. From the top, they are the clearcoat, the sheen, the base's
// reflection, and what is under that: matte colour or glass. With no layer in use, each function
// gives what its like in pbr.hlsli does.
#pragma once
#include "layers.hlsli"
#include "sheen.hlsli"
#include "thin_film.hlsli"

#ifdef HAS_LAYERS
static const float CLEARCOAT_F0 = 0.04; // For an index of 1.5.

// What the layers do to light that leaves toward the eye, whichever light it came from.
struct Optics {
    Reflectance base;
    float3 film;  // What the thin film reflects.
    float coat;   // What the clearcoat reflects.
    float3 glass; // What the glass passes, of the light that enters it.
};

float3 glass_passes(Surface s, Layers layers)
{
    return s.diffuse * glass_share(s, layers) * glass_attenuation(layers);
}

Optics make_optics(Surface s, Layers layers, float3 E)
{
    Optics optics;
    optics.base.weight = layers.specular_weight;
    optics.base.F0 = min(reflectance_between(layering.ior, 1) * layers.specular_tint, 1);
    float3 under_film = lerp(optics.base.F0 * optics.base.weight, s.diffuse, s.metallic);
    optics.film = thin_film_reflectance(layering.iridescence_ior, layers.iridescence_thickness,
                                        under_film, saturate(dot(s.normal, E)));
    float coat_cosine = saturate(dot(layers.clearcoat_normal, E));
    optics.coat = layers.clearcoat * fresnel_schlick(CLEARCOAT_F0, coat_cosine).x;
    optics.glass = glass_passes(s, layers);
    return optics;
}

// Glass that bends no light cannot scatter it either.
float frosting_alpha(Surface s)
{
    return s.roughness * s.roughness * saturate(2 * layering.ior - 2);
}

// GGX with two roughnesses: Burley, "Physically-Based Shading at Disney", 2012. With N.L and pi.
float stretched_lobe(Surface s, Layers layers, float3 E, float3 L)
{
    float across = pow(clamp(s.roughness, SMOOTHEST, 1), 2);
    float along = lerp(across, 1, layers.anisotropy * layers.anisotropy);
    float3 N = s.normal;
    float3 H = unit(E + L);
    float NoL = saturate(dot(N, L));
    float NoE = abs(dot(N, E));
    float NoH = saturate(dot(N, H));

    // Each starts from the round lobe, and adds what differs along the grain. So a surface with no
    // grain needs no tangent.
    float3 grain = float3(dot(layers.grain, H), dot(layers.grain, L), dot(layers.grain, E));
    float3 grain2 = grain * grain;
    float across2 = across * across;
    float along2 = along * along;
    float d = max(1 - NoH * NoH - grain2.x, 0) / across2 + grain2.x / along2 + NoH * NoH;
    float distribution = 1 / (PI * along * across * d * d);
    float to_light = NoL + sqrt(lerp(NoL * NoL, 1, across2) + (along2 - across2) * grain2.y);
    float to_eye = NoE + sqrt(lerp(NoE * NoE, 1, across2) + (along2 - across2) * grain2.z);
    return distribution / max(to_light * to_eye, 1e-6) * NoL * PI *
           share_in_ggx(along * across, NoE);
}

// The light that the base reflects, and the share that it passes to what is under it.
void split_at_base(Surface s, Layers layers, Optics optics, float EoH, out float3 reflected,
                   out float3 passed)
{
    float3 kept;
    split_light(s, optics.base, EoH, reflected, kept);
    reflected = lerp(reflected, optics.film, layers.iridescence);
    passed = 1 - lerp(kept, largest(optics.film), layers.iridescence);
}

float left_by_sheen(Layers layers, float cosine)
{
    return saturate(1 - largest(layers.sheen) * sheen_albedo(layers.sheen_roughness, cosine));
}

// A light behind glass is taken to its mirror image in front, and counts as a highlight.
void layered_reflect(Surface s, Layers layers, Optics optics, float3 E, float3 L,
                     out float3 diffuse, out float3 specular)
{
    float3 N = s.normal;
    bool is_behind = dot(N, L) < 0;
    float3 in_front = is_behind ? reflect(L, N) : L;
    float3 H = unit(E + in_front);
    float NoL = saturate(dot(N, in_front));
    float NoE = saturate(dot(N, E));

    float3 reflected, passed;
    split_at_base(s, layers, optics, saturate(dot(E, H)), reflected, passed);
    float3 matte = passed * s.diffuse * (1 - s.metallic) * (1 - layers.transmission) * NoL;
    float3 mirrored = reflected * stretched_lobe(s, layers, E, in_front);
    float3 through = passed * optics.glass * ggx_lobe(sqrt(frosting_alpha(s)), N, E, in_front);
    float3 sheen = layers.sheen * sheen_lobe(layers.sheen_roughness, saturate(dot(N, H)), NoL, NoE);
    float under_sheen = min(left_by_sheen(layers, NoE), left_by_sheen(layers, NoL));

    diffuse = is_behind ? 0 : matte * under_sheen * (1 - optics.coat);
    float3 under_coat = is_behind ? through * under_sheen : mirrored * under_sheen + sheen;
    float coat = ggx_lobe(layers.clearcoat_roughness, layers.clearcoat_normal, E, L);
    specular = lerp(under_coat, coat, optics.coat);
}

// Of even light from all around, the share that a non-metal base passes to what is under it.
float passed_from_all_around(Surface s, Layers layers, Optics optics, float NoE)
{
    float kept = kept_from_all_around(optics.base, lobe_albedo(saturate(s.roughness), NoE));
    return 1 - lerp(kept, largest(optics.film), layers.iridescence);
}

// How much of what is behind the surface shows through it.
float3 transmittance(Surface s, Layers layers, Optics optics, float3 E)
{
    float NoE = saturate(dot(s.normal, E));
    return optics.glass * passed_from_all_around(s, layers, optics, NoE) *
           left_by_sheen(layers, NoE) * (1 - optics.coat);
}

#ifdef HAS_SKY
// A stretched lobe reflects about what a round one does on a normal that is bent toward the eye.
// McAuley, "Rendering the World of Far Cry 4", 2015, as KHR_materials_anisotropy tunes it.
float3 normal_for_sky(Surface s, Layers layers, float3 E)
{
    float3 across = cross(s.normal, layers.grain);
    float3 toward = unit(E - across * dot(E, across));
    float plain_share = pow(1 - layers.anisotropy * (1 - saturate(s.roughness)), 4);
    return unit(lerp(toward, s.normal, plain_share));
}

float3 base_under_sky(Surface s, Layers layers, Optics optics, float3 E, float3 irradiance)
{
    float roughness = saturate(s.roughness);
    float NoE = saturate(dot(s.normal, E));
    float2 albedo = lobe_albedo(roughness, NoE);
    float3 radiance = sky_reflection(reflect(-E, normal_for_sky(s, layers, E)), roughness);
    float3 bare = reflected_sky(s, optics.base, albedo, radiance, irradiance);
    float3 matte = s.diffuse * (1 - s.metallic) * (1 - layers.transmission) * irradiance;
    return lerp(bare, optics.film * radiance, layers.iridescence) +
           matte * passed_from_all_around(s, layers, optics, NoE);
}

float3 layered_under_sky(Surface s, Layers layers, Optics optics, float3 E, float3 irradiance)
{
    float NoE = saturate(dot(s.normal, E));
    float3 base = base_under_sky(s, layers, optics, E, irradiance);
    // The sheen's lobe is so wide that it takes in about what a matte surface does.
    float3 sheen = layers.sheen * sheen_albedo(layers.sheen_roughness, NoE) * irradiance;
    float3 coat = sky_reflection(reflect(-E, layers.clearcoat_normal), layers.clearcoat_roughness);
    return lerp(base * left_by_sheen(layers, NoE) + sheen, coat, optics.coat);
}
#endif
#endif
