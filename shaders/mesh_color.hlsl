// The pixel stage of a mesh: its colour, one term of it, or a probe's account of it.
#include "lighting.hlsli"

float4 blend_out(float3 color, Surface s)
{
#ifdef HAS_UV
    if (is_masked_out(s)) {
        discard;
    }
#endif
    return to_target(color, EXTRAS && material_alpha_mode == ALPHA_BLEND ? saturate(s.opacity) : 1);
}

float4 color_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    float3 color = sum_terms(light_surface(v, front, s));
    float4 result = blend_out(EXTRAS ? lerp(color, fog_color, fog_amount(v.relative)) : color, s);
#ifdef HAS_USER_SHADER
    bool lacks_normal = any(is_nan(s.normal));
    bool lacks_opacity = material_alpha_mode != ALPHA_OPAQUE && any(is_nan(s.opacity));
    if (material_alpha_mode == ALPHA_BLEND) {
        result.rgb = is_nan(color) || lacks_normal || lacks_opacity ? NAN_MARK : result.rgb;
        result.a = lacks_opacity ? 1 : result.a;
    } else if (any(is_nan(color)) || lacks_normal || lacks_opacity) {
        result.a = NAN_MARK;
    }
#endif
    return result;
}

#ifdef HAS_UV
// Normals, coordinates and depth are data, so they are written as they are, not encoded.
float4 term_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    Terms t = light_surface(v, front, s);
    uint shown = lighting_term;
    float4 light = blend_out(shown == 1 ? t.ambient + t.sky : shown == 2 ? t.diffuse : shown == 3 ? t.specular : t.emissive, s);
    float nearness = (view_farthest - dot(v.relative, view_forward)) / (view_farthest - view_nearest);
    float3 data = shown == 5 ? s.normal * 0.5 + 0.5 : shown == 6 ? float3(frac(map_uv(MAP_DIFFUSE, v.uvs)), 0) : saturate(nearness);
    return shown < 5 ? light : float4(data, light.a);
}
#endif

#ifdef PROBE
cbuffer Probe : register(b4, space1) {
    uint2 probe_pixel;
    uint probe_depth; // The bits of the depth at which the instance was found.
};

float4 probe_main(Varyings v, bool front : SV_IsFrontFace) : SV_Target
{
    Surface s = make_surface(v, front);
    // Two programs may round the same depth differently.
    probe_is_here = all((uint2)v.clip.xy == probe_pixel) && abs(v.clip.z - asfloat(probe_depth)) <= v.clip.z * 2e-6;
    Terms t = light_surface(v, front, s);
    if (probe_is_here) {
        probe_rows[0] = float4(v.relative + view_eye, fog_amount(v.relative));
        probe_rows[1] = float4(s.normal, material_alpha_mode == ALPHA_BLEND ? saturate(s.opacity) : 1);
        probe_rows[2] = float4(t.ambient, 1);
        probe_rows[3] = float4(material_shading == SHADING_UNLIT ? t.diffuse : t.emissive, 0);
        probe_rows[4] = float4(t.sky, 0);
        probe_rows[5] = float4(lerp(sum_terms(t), fog_color, fog_amount(v.relative)), 0);
    }
    return 0;
}
#endif
