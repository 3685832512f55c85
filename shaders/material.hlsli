// Works out the surface at a pixel from its material, its maps and the user's shader.
#pragma once
#include "mesh.hlsli"

#ifdef HAS_UV
Texture2D diffuse_map : register(t8, space1);
SamplerState diffuse_sampler : register(s0, space1);
#endif

#ifdef HAS_MAPS
Texture2D emissive_map : register(t9, space1);
Texture2D specular_map : register(t10, space1);
Texture2D normal_map : register(t11, space1);
Texture2D ao_map : register(t12, space1);
Texture2D metallic_map : register(t13, space1);
Texture2D roughness_map : register(t14, space1);
SamplerState emissive_sampler : register(s1, space1);
SamplerState specular_sampler : register(s2, space1);
SamplerState normal_sampler : register(s3, space1);
SamplerState ao_sampler : register(s4, space1);
SamplerState metallic_sampler : register(s5, space1);
SamplerState roughness_sampler : register(s6, space1);

// A map that the material lacks is bound as plain white.
void apply_maps(Varyings v, inout Surface s)
{
    s.emissive *= emissive_map.Sample(emissive_sampler, map_uv(MAP_EMISSIVE, v.uvs)).rgb;
    s.specular *= specular_map.Sample(specular_sampler, map_uv(MAP_SPECULAR, v.uvs)).rgb;
    s.occlusion = lerp(1, ao_map.Sample(ao_sampler, map_uv(MAP_AO, v.uvs)).r, material_ao_strength);
    s.metallic *= metallic_map.Sample(metallic_sampler, map_uv(MAP_METALLIC, v.uvs)).b;
    s.roughness *= roughness_map.Sample(roughness_sampler, map_uv(MAP_ROUGHNESS, v.uvs)).g;

    float3 bump = normal_map.Sample(normal_sampler, map_uv(MAP_NORMAL, v.uvs)).xyz * 2 - 1;
    float3 right = unit(v.tangent.xyz - s.normal * dot(s.normal, v.tangent.xyz));
    float3 up = cross(s.normal, right) * (v.tangent.w < 0 ? -1 : 1);
    // The image's axes turn with its coordinates' transform.
    float2 lean = bump.xy * material_normal_scale;
    float2 u = unit(float3(material_uv_rows[2 * MAP_NORMAL].xy, 0)).xy;
    float2 w = unit(float3(material_uv_rows[2 * MAP_NORMAL + 1].xy, 0)).xy;
    lean = lean.x * float2(u.x, -u.y) - lean.y * float2(w.x, -w.y);
    s.normal = has_map(MAP_NORMAL) ? unit(right * lean.x + up * lean.y + s.normal * bump.z) : s.normal;
}
#endif

Surface make_surface(Varyings v, bool front)
{
    float4 base = v.color;
#ifdef HAS_UV
    base *= diffuse_map.Sample(diffuse_sampler, map_uv(MAP_DIFFUSE, v.uvs));
#endif
    Surface s;
    s.diffuse = material_diffuse * base.rgb;
    s.ambient = material_ambient * base.rgb;
    s.specular = material_specular;
    s.emissive = material_emissive;
    s.normal = unit(v.normal);
    s.shininess = material_shininess;
    s.metallic = material_metallic;
    s.roughness = material_roughness;
    s.occlusion = 1;
    s.opacity = material_opacity * base.a;
#ifdef HAS_MAPS
    apply_maps(v, s);
#endif
    s.normal *= front || !EXTRAS ? 1 : -1;
#ifdef HAS_USER_SHADER
    SurfaceInput input = {v.relative + view_eye, unit(v.normal) * (front ? 1 : -1), toward_eye(v.relative),
                          map_uv(MAP_DIFFUSE, v.uvs), view_time};
    float3 ambient = s.ambient;
    surface(input, s);
    s.ambient = material_ambient_given == 0 && all(s.ambient == ambient) ? s.diffuse : s.ambient;
    s.normal = unit(s.normal);
#endif
    return s;
}

bool is_masked_out(Surface s)
{
    return material_alpha_mode == ALPHA_MASK && s.opacity < material_cutoff;
}
