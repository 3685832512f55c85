// Places a mesh's vertices, for the picture and for shadows alike.
#include "entity.hlsli"
#include "mesh.hlsli"

Texture2D height_map : register(t15, space1);
SamplerState height_sampler : register(s7, space1);

struct Attributes {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 color : COLOR;
#ifdef HAS_UV
    float4 uvs : TEXCOORD;
    float4 tangent : TANGENT;
#endif
    uint2 instance : INSTANCE;
};

Varyings vertex_main(Attributes a)
{
    Placed placed = place(a.instance);
    Transform t = placed.transform;
#ifdef HAS_UV
    [branch] if (has_map(MAP_HEIGHT)) {
        float height = height_map.SampleLevel(height_sampler, map_uv(MAP_HEIGHT, a.uvs), 0).r;
        a.position += a.normal * saturate(height) * material_height_scale;
    }
#endif
#ifdef HAS_USER_SHADER
    DeformInput input = {a.position, a.normal, float3(t.x.w, t.y.w, t.z.w) + view_eye, a.uvs.xy, view_time};
    Vertex vertex = {a.position, a.normal, a.uvs.xy};
    deform(input, vertex);
    a.position = vertex.position;
    a.normal = vertex.normal;
    a.uvs.xy = vertex.uv;
#endif
    // Normals go by the cofactor matrix, which stays right under shear and zero scale. Its sign is
    // the determinant's. Dividing by the size first keeps extreme scales within range.
    float size = 1 / max(largest(abs(t.x.xyz) + abs(t.y.xyz) + abs(t.z.xyz)), 1e-30);
    float3 x = t.x.xyz * size, y = t.y.xyz * size, z = t.z.xyz * size;
    float handedness = dot(x, cross(y, z)) < 0 ? -1 : 1;
    float3 normal = float3(dot(cross(y, z), a.normal), dot(cross(z, x), a.normal), dot(cross(x, y), a.normal));

    Varyings v;
    v.relative = apply(t, float4(a.position, 1));
    v.reach = largest(abs(v.relative));
    v.clip = to_clip(float4(v.relative, 1));
    v.normal = unit(normal) * handedness;
    v.color = a.color * float4(placed.tint, 1);
#ifdef HAS_UV
    v.uvs = a.uvs;
    v.tangent = float4(unit(apply(t, float4(a.tangent.xyz, 0))), a.tangent.w * handedness);
    v.instance = a.instance;
#endif
    return v;
}
