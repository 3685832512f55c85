// The lighting formulas of docs/lighting.md. The picture and "diorama probe" both run this code.
#pragma once
#include "material.hlsli"
#include "pbr.hlsli"
#include "shadows.hlsli"

struct Terms {
    float3 ambient, diffuse, specular, emissive, sky;
};

struct SurfacePoint {
    Surface surface;
    float3 relative;
    float reach; // As in Varyings.
    float3 to_eye;
    float3 mesh_normal; // Before any map bent it.
};

// Under HAS_PBR. The probe and the views of one term have one variant for all materials.
bool is_pbr()
{
#ifdef ANY_SHADING
    return material_shading == SHADING_PBR;
#else
    return true;
#endif
}

#ifdef PROBE
// Six rows for the pixel, then two for each light. src/render/inspect.c reads them.
RWBuffer<float4> probe_rows : register(u1, space1);
static bool probe_is_here = false;
#endif

void phong_reflect(Surface s, float3 E, float3 L, out float3 diffuse, out float3 specular)
{
    float3 N = s.normal;
    float NoL = dot(N, L);
    float alignment = EXTRAS && material_shading == SHADING_BLINN ? dot(N, unit(E + L)) : dot(reflect(-L, N), E);
    diffuse = s.diffuse * max(NoL, 0);
    specular = NoL > 0 ? s.specular * pow(saturate(alignment), s.shininess) : 0;
}

// Both falloffs are those of KHR_lights_punctual.
float distance_falloff(Light light, float distance2)
{
    float ratio2 = distance2 * light.inverse_range * light.inverse_range;
    return saturate(1 - ratio2 * ratio2) / max(distance2, 0.01);
}

float cone_falloff(Light light, float3 L)
{
    float inside = saturate((dot(-L, light.direction) - light.cone_edge) * light.cone_scale);
    return light.type == LIGHT_SPOT ? inside * inside : 1;
}

void add_light(uint index, SurfacePoint p, inout Terms terms)
{
    Light light = load_light(index);
    float3 L = -light.direction, diffuse = 0, specular = 0;
    float reach = 1, cone = 1, shadow = 1;
#ifdef HAS_LIGHT_LIST
    if (light.type != LIGHT_DIRECTIONAL) {
        float3 to_light = light.relative - p.relative;
        L = unit(to_light);
        reach = distance_falloff(light, dot(to_light, to_light));
        cone = cone_falloff(light, L);
    }
#endif
    float falloff = reach * cone, NoL = dot(p.surface.normal, L);
    [branch] if (falloff > 0 && NoL > 0) {
#ifdef HAS_SHADOWS
        [branch] if (light.first_shadow >= 0) {
            shadow = shadow_factor(light, p.relative, p.reach, p.mesh_normal, L);
        }
#endif
#ifdef HAS_PBR
        [branch] if (is_pbr()) {
            pbr_reflect(p.surface, p.to_eye, L, diffuse, specular);
        } else
#endif
        {
            phong_reflect(p.surface, p.to_eye, L, diffuse, specular);
        }
    }
    diffuse *= light.diffuse * falloff * shadow;
    specular *= light.specular * falloff * shadow;
    terms.ambient += light.ambient * falloff;
    terms.diffuse += diffuse;
    terms.specular += specular;
#ifdef PROBE
    if (probe_is_here) {
        probe_rows[6 + 2 * index] = float4(diffuse, reach == 0 ? 1 : cone == 0 ? 2 : NoL <= 0 ? 3 : shadow == 0 ? 4 : 0);
        probe_rows[7 + 2 * index] = float4(specular, shadow);
    }
#endif
}

#ifdef HAS_LIGHT_LIST
Buffer<uint> cluster_words : register(t4, space1);

// From its first row alone, which spares reading the rest. A probe accounts for every light.
bool may_reach(uint index, float3 relative)
{
#ifdef PROBE
    return true;
#else
    float4 light = light_rows[index * LIGHT_ROWS];
    float3 scaled = (light.xyz - relative) * light.w;
    return dot(scaled, scaled) < 1.001;
#endif
}

// Visits the lights of the pixel's cluster in their order, so the sum is the same as without them.
void add_lights(float2 pixel, SurfacePoint p, inout Terms terms)
{
    float3 cell = float3(pixel / view_size * CLUSTER_GRID.xy, cluster_slice(dot(p.relative, view_forward)));
    uint start = cluster_start(min((uint3)cell, CLUSTER_GRID - 1));
    bool clustered = lighting_cluster_words != 0;
    [loop] for (uint group = 0; group * 1024 < lighting_count; group++) {
        uint left = (lighting_count + 31) / 32 - group * 32;
        uint words = clustered ? cluster_words[start + group] : 0xffffffffu >> (32 - min(left, 32));
        [loop] for (; words != 0; words &= words - 1) {
            uint word = group * 32 + firstbitlow(words);
            uint bits = clustered ? cluster_words[start + 4 + word] : 0xffffffffu >> (32 - min(lighting_count - word * 32, 32));
            [loop] for (; bits != 0; bits &= bits - 1) {
                uint index = word * 32 + firstbitlow(bits);
                [branch] if (may_reach(index, p.relative)) {
                    add_light(index, p, terms);
                }
            }
        }
    }
}
#else
void add_lights(float2 pixel, SurfacePoint p, inout Terms terms)
{
#ifdef HAS_SHADOWS
    [loop] for (uint index = 0; index < lighting_count; index++) {
        add_light(index, p, terms);
    }
#else
    // Fixed indices are far quicker for a software driver. A missing sun is black.
    add_light(0, p, terms);
    [branch] if (EXTRAS && lighting_count > 1) {
        add_light(1, p, terms);
    }
#endif
}
#endif

float3 sky_term(Surface s, float3 E)
{
    float3 sky = 0;
#ifdef HAS_SKY
    float3 irradiance = sky_irradiance.SampleLevel(panorama_sampler, panorama_uv(s.normal), 0).rgb;
    sky = s.diffuse * irradiance;
#ifdef HAS_PBR
    sky = is_pbr() ? pbr_under_sky(s, E, irradiance) : sky;
#endif
#endif
    return sky * s.occlusion * sky_light;
}

Terms light_surface(Varyings v, bool front, Surface s)
{
    SurfacePoint p = {s, v.relative, v.reach, toward_eye(v.relative), unit(v.normal) * (front ? 1 : -1)};
    Terms terms = (Terms)0;
    [branch] if (EXTRAS && material_shading == SHADING_UNLIT) {
        terms.diffuse = s.diffuse;
    } else {
        add_lights(v.clip.xy, p, terms);
        float rim = smoothstep(0, 1, 1 - saturate(dot(s.normal, p.to_eye)));
        terms.ambient = (lighting_ambient + terms.ambient) * s.ambient * s.occlusion;
        terms.emissive = lighting_emissive * s.emissive * (EXTRAS && material_rim != 0 ? rim * rim : 1);
        terms.sky = sky_term(s, p.to_eye);
    }
    return terms;
}

float3 sum_terms(Terms terms)
{
    return terms.ambient + terms.diffuse + terms.specular + terms.emissive + terms.sky;
}
