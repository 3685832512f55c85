// Uses all that surface.hlsli gave a post shader in version 1.0.
#include "surface.hlsli"

cbuffer Params {
    float strength = 1;
};

// Red is kept, green is the red of the mirrored picture, and blue comes from the inputs.
void post(PostInput i, inout float3 color)
{
    color.g = sample_image(float2(1 - i.uv.x, i.uv.y)).r;
    color.b = strength * i.time * i.size.y / i.size.x;
}
