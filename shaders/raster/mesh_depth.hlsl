// Places the vertices of a plain mesh for a shadow, which needs nothing else of them.
#include "entity.hlsli"

float4 depth_main(float3 position : POSITION, uint3 instance : INSTANCE) : SV_Position
{
    Transform t = place(unpack_instance(instance)).transform;
    return to_clip(float4(apply(t, float4(position, 1)), 1));
}
