// Bands of light that climb the surface, and a wave that runs through the mesh.
#include "surface.hlsli"

cbuffer Params {
    float speed = 1;
    float3 glow;
};

void surface(SurfaceInput i, inout Surface s)
{
    s.emissive = glow * smoothstep(0.6, 1, sin(i.position.y * 24 - i.time * speed));
}

void deform(DeformInput i, inout Vertex v)
{
    v.position += i.normal * 0.03 * sin(i.position.y * 24 - i.time * speed);
}
