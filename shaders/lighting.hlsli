// The lighting formulas of docs/lighting.md. The picture and "diorama probe" both run this code.
//
// N is the normal, L points to the light and E to the eye, and NoL is dot(N, L).
#pragma once
#include "glass.hlsli"
#include "shadows.hlsli"

struct Terms {
    float3 ambient, diffuse, specular, emissive, sky;
    float3 transmitted; // Through glass.
    float3 passed;      // The share of the light behind glass that it passes.
    float gap;          // The share of the pixel that is left to the background.
};

struct SurfacePoint {
    Surface surface;
    float3 relative;
    float3 to_eye;
    float3 mesh_normal; // Before any map bent it.
    Receiver receiver;
#ifdef HAS_LAYERS
    Layers layers;
    Optics optics;
#endif
};

// Under HAS_PBR. The probe and the views of one term have one variant for all materials.
bool is_pbr()
{
#ifdef ANY_SHADING
    return material.shading == SHADING_PBR;
#else
    return true;
#endif
}

// Whether light from the direction L can do anything at all. If not, it is skipped, and a probe
// says that it is behind the surface.
bool faces_light(SurfacePoint p, float3 L)
{
    bool is_facing = dot(p.surface.normal, L) > 0;
#ifdef HAS_LAYERS
    bool coat_is_facing = p.layers.clearcoat > 0 && dot(p.layers.clearcoat_normal, L) > 0;
    is_facing = is_facing || coat_is_facing || glass_share(p.surface, p.layers) > 0;
#endif
    return is_facing;
}

// Shadows are only made for light from in front, so glass is turned to face it.
float3 normal_for_shadow(SurfacePoint p, float3 L)
{
#ifdef HAS_LAYERS
    bool shines_through = glass_share(p.surface, p.layers) > 0 && dot(p.mesh_normal, L) < 0;
    return shines_through ? -p.mesh_normal : p.mesh_normal;
#else
    return p.mesh_normal;
#endif
}

#ifdef PROBE
#include "shared/inspect.h"

RWBuffer<float4> probe_rows : DIORAMA_REGISTER(u, WRITABLE_PROBE);
static bool probe_is_here = false;

uint dimming_reason(float by_distance, float by_cone, bool is_facing, float shadow)
{
    if (by_distance == 0) {
        return LIGHT_OUT_OF_RANGE;
    }
    if (by_cone == 0) {
        return LIGHT_OUTSIDE_CONE;
    }
    if (!is_facing) {
        return LIGHT_BEHIND;
    }
    return shadow == 0 ? LIGHT_IN_SHADOW : LIGHT_REACHES;
}
#endif

// For a light that passes faces_light.
void phong_reflect(Surface s, float3 E, float3 L, out float3 diffuse, out float3 specular)
{
    float3 N = s.normal;
    float NoL = dot(N, L);
    float alignment = dot(reflect(-L, N), E);
    [branch] if (EXTRAS && material.shading == SHADING_BLINN) {
        alignment = dot(N, unit(E + L));
    }
    diffuse = s.diffuse * max(NoL, 0);
    specular = s.specular * pow(saturate(alignment), s.shininess);
}

void reflect_light(SurfacePoint p, float3 L, out float3 diffuse, out float3 specular)
{
    Surface s = p.surface;
    float3 E = p.to_eye;
#if defined(HAS_LAYERS)
    layered_reflect(s, p.layers, p.optics, E, L, diffuse, specular);
#elif defined(HAS_PBR)
    [branch] if (is_pbr()) {
        pbr_reflect(s, E, L, diffuse, specular);
    } else {
        phong_reflect(s, E, L, diffuse, specular);
    }
#else
    phong_reflect(s, E, L, diffuse, specular);
#endif
}

// Both falloffs are those of KHR_lights_punctual. A light grows no brighter within 0.1 of itself.
float distance_falloff(GpuLight light, float distance2)
{
    float ratio2 = distance2 * light.inverse_range * light.inverse_range;
    return saturate(1 - ratio2 * ratio2) / max(distance2, 0.01);
}

float cone_falloff(GpuLight light, float3 L)
{
    float inside = saturate((dot(-L, light.direction) - light.cone_edge) * light.cone_scale);
    return inside * inside;
}

void add_light(uint index, SurfacePoint p, inout Terms terms)
{
    GpuLight light = load_light(index);
    float3 L = -light.direction;
    float by_distance = 1;
    float by_cone = 1;
#ifdef HAS_LAMPS
    if (light.type != LIGHT_DIRECTIONAL) {
        float3 to_light = light.relative - p.relative;
        L = unit(to_light);
        by_distance = distance_falloff(light, dot(to_light, to_light));
        [branch] if (light.type == LIGHT_SPOT) {
            by_cone = cone_falloff(light, L);
        }
    }
#endif
    float falloff = by_distance * by_cone;
    bool is_facing = faces_light(p, L);

    float shadow = 1;
    float3 diffuse = 0;
    float3 specular = 0;
    [branch] if (falloff > 0 && is_facing) {
#ifdef HAS_SHADOWS
        [branch] if (light.first_shadow >= 0) {
            shadow = shadow_factor(light, p.receiver, normal_for_shadow(p, L), L);
        }
#endif
        reflect_light(p, L, diffuse, specular);
    }
    diffuse *= light.diffuse * falloff * shadow;
    specular *= light.specular * falloff * shadow;
    terms.ambient += light.ambient * falloff;
    terms.diffuse += diffuse;
    terms.specular += specular;
#ifdef PROBE
    if (probe_is_here) {
        uint at = PROBE_SURFACE_ROWS + PROBE_LIGHT_ROWS * index;
        uint reason = dimming_reason(by_distance, by_cone, is_facing, shadow);
        probe_rows[at + PROBE_DIFFUSE] = float4(diffuse, reason);
        probe_rows[at + PROBE_SPECULAR] = float4(specular, shadow);
    }
#endif
}

// From its first row alone, which spares reading the rest. A probe accounts for every light.
bool may_reach(uint index, float3 relative)
{
#if defined(PROBE) || !defined(HAS_LAMPS)
    return true;
#else
    LightBounds light = load_light_bounds(index);
    float3 scaled = (light.relative - relative) * light.inverse_range;
    return dot(scaled, scaled) < GENEROUS_RANGE;
#endif
}

#ifdef HAS_LIGHT_LIST
Buffer<uint> cluster_bits : DIORAMA_REGISTER(t, SLOT_CLUSTERS);

// A word with its lowest `count` bits set, or all 32. `count` is not 0.
uint low_bits(uint count)
{
    return 0xffffffffu >> (32 - min(count, 32));
}

// Adds the lights whose bits are set. `bits &= bits - 1` clears the lowest.
void add_word_of_lights(uint word, uint bits, SurfacePoint p, inout Terms terms)
{
    [loop] for (; bits != 0; bits &= bits - 1) {
        uint index = word * 32 + firstbitlow(bits);
        [branch] if (may_reach(index, p.relative)) {
            add_light(index, p, terms);
        }
    }
}

// Visits the lights of the pixel's cluster in their order, so the sum is the same as without them.
void add_lights(float2 pixel, SurfacePoint p, inout Terms terms)
{
    float slice = cluster_slice(dot(p.relative, view.forward));
    float3 cell = float3(pixel / view.size * CLUSTER_GRID.xy, slice);
    uint start = cluster_start(min((uint3)cell, CLUSTER_GRID - 1));
    bool clustered = lighting.cluster_words != 0;
    uint word_count = (lighting.light_count + 31) / 32;
    [loop] for (uint summary = 0; summary * 32 < word_count; summary++) {
        uint words_left = word_count - summary * 32;
        uint words = clustered ? cluster_bits[start + summary] : low_bits(words_left);
        [loop] for (; words != 0; words &= words - 1) {
            uint word = summary * 32 + firstbitlow(words);
            uint lights_left = lighting.light_count - word * 32;
            uint at = start + CLUSTER_SUMMARY_WORDS + word;
            uint bits = clustered ? cluster_bits[at] : low_bits(lights_left);
            add_word_of_lights(word, bits, p, terms);
        }
    }
}
#else
void add_lights(float2 pixel, SurfacePoint p, inout Terms terms)
{
#if defined(HAS_SHADOWS) || defined(HAS_LAMPS)
    [loop] for (uint index = 0; index < lighting.light_count; index++) {
        [branch] if (may_reach(index, p.relative)) {
            add_light(index, p, terms);
        }
    }
#else
    // Fixed indices are far quicker for a software driver. A missing sun is black.
    add_light(0, p, terms);
    [branch] if (EXTRAS && lighting.light_count > 1) {
        add_light(1, p, terms);
    }
#endif
}
#endif

float3 sky_term(SurfacePoint p)
{
    Surface s = p.surface;
    float3 sky = 0;
#ifdef HAS_SKY
    float3 irradiance =
        sky_color(sky_irradiance.SampleLevel(panorama_sampler, panorama_uv(s.normal), 0));
    sky = s.diffuse * irradiance;
#if defined(HAS_LAYERS)
    sky = layered_under_sky(s, p.layers, p.optics, p.to_eye, irradiance);
#elif defined(HAS_PBR)
    sky = is_pbr() ? pbr_under_sky(s, p.to_eye, irradiance) : sky;
#endif
#endif
    return sky * s.occlusion * lighting.sky_light;
}

float3 emissive_term(Surface s, float3 E)
{
    float rim = smoothstep(0, 1, 1 - saturate(dot(s.normal, E)));
    float strength = EXTRAS && material.emits_at_rim != 0 ? rim * rim : 1;
    return lighting.emissive * s.emissive * strength;
}

#ifdef HAS_LAYERS
// What comes from under the layers: the surface's own glow, and its backdrop. Where that is empty,
// what passes in every colour alike is left as a gap, which the finish fills or leaves transparent.
void add_light_from_below(SurfacePoint p, inout Terms terms)
{
    float3 passed = transmittance(p.surface, p.layers, p.optics, p.to_eye);
    float4 behind = behind_glass(p.surface, p.layers, p.relative, p.to_eye);
    float emptiness = saturate(1 - behind.a);
    float untinted = is_blended() ? 0 : min(passed.r, min(passed.g, passed.b));
    terms.transmitted = passed * behind.rgb + (passed - untinted) * emptiness * view.behind_tint;
    terms.passed = passed;
    terms.gap = untinted * emptiness;
    terms.emissive *= 1 - p.optics.coat;
    terms.ambient *= 1 - glass_share(p.surface, p.layers);
}
#endif

Terms light_surface(Varyings v, bool front, Surface s)
{
    SurfacePoint p;
    p.surface = s;
    p.relative = v.relative;
    p.to_eye = toward_eye(v.relative);
    p.mesh_normal = facing_normal(v, front);
    p.receiver = make_receiver(v.relative, v.reach, p.mesh_normal);
#ifdef HAS_LAYERS
    p.layers = make_layers(v, front, s);
    p.optics = make_optics(s, p.layers, p.to_eye);
#endif

    Terms terms = (Terms)0;
    [branch] if (EXTRAS && material.shading == SHADING_UNLIT) {
        terms.diffuse = s.diffuse;
    } else {
        add_lights(v.clip.xy, p, terms);
        terms.ambient = (lighting.ambient + terms.ambient) * s.ambient * s.occlusion;
        terms.emissive = emissive_term(s, p.to_eye);
        terms.sky = sky_term(p);
#ifdef HAS_LAYERS
        add_light_from_below(p, terms);
#endif
    }
    return terms;
}

// What glass passes has been through the fog already.
float3 fog_term(Terms terms, float3 relative)
{
    return lighting.fog_color * fog_amount(relative) * (1 - terms.passed);
}

float3 sum_terms(Terms terms, float3 relative)
{
    float3 own = terms.ambient + terms.diffuse + terms.specular + terms.emissive + terms.sky;
    float3 fogged = own * (1 - fog_amount(relative)) + fog_term(terms, relative);
    return (EXTRAS ? fogged : own) + terms.transmitted;
}
