// What a point of a surface does with light from one direction. The fixed frame and the tracer both
// run this code.
//
// N is the normal, L points to the light and E to the eye, and NoL is dot(N, L).
#pragma once
#include "pbr_layers.hlsli"
#include "shadows.hlsli"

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
#ifdef HAS_SOFT
    bool is_blinn = material.shading == SHADING_BLINN;
    specular *= share_in_lobe(2 * PI / (s.shininess + 1) * (is_blinn ? 4 * abs(dot(N, E)) : 1));
#endif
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

float range_falloff(GpuLight light, float distance2)
{
    float ratio2 = distance2 * light.inverse_range * light.inverse_range;
    return saturate(1 - ratio2 * ratio2);
}

// Both falloffs are those of KHR_lights_punctual. A light grows no brighter within 0.1 of itself.
float distance_falloff(GpuLight light, float distance2)
{
    return range_falloff(light, distance2) / max(distance2, 0.01);
}

float cone_falloff(GpuLight light, float3 L)
{
    float inside = saturate((dot(-L, light.direction) - light.cone_edge) * light.cone_scale);
    return inside * inside;
}

float3 emissive_term(Surface s, float3 E)
{
    float rim = smoothstep(0, 1, 1 - saturate(dot(s.normal, E)));
    float strength = EXTRAS && material.emits_at_rim != 0 ? rim * rim : 1;
    return lighting.emissive * s.emissive * strength;
}
