// Uses every member that surface.hlsli gave a material in version 1.0, and every kind of parameter.
#include "surface.hlsli"

cbuffer Params {
    float gain = 0.5;
    float3 glow;
    float2 shift;
    float4 spare;
    int steps = 1;
    bool enabled = true;
    float weights[2];
};
Texture2D picture;
Texture2D heights_data;

void deform(DeformInput i, inout Vertex v)
{
    v.position = i.position + float3(shift * i.time, 0) + i.origin * spare.x;
    v.normal = i.normal;
    v.uv = i.uv;
}

// Under ambient light of 1: red is the two textures, green the parameters and blue the inputs.
void surface(SurfaceInput i, inout Surface s)
{
    float textures = picture.Sample(linear_repeat, i.uv).r + heights_data.Sample(linear_clamp, i.uv).r;
    float parameters = enabled ? gain * glow.g * steps * (weights[0] + weights[1]) : 0;
    float inputs = dot(i.normal, i.to_eye) * i.position.z * i.time;
    s.diffuse = float3(textures, 0, 0);
    s.ambient = s.diffuse;
    s.occlusion = 0.5;
    s.emissive = float3(0, parameters, inputs);
    s.specular = 0;
    s.normal = i.normal;
    s.shininess = 20;
    s.metallic = 0;
    s.roughness = 1;
    s.opacity = 1;
}
