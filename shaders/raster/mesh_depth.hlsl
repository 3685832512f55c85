// Places the vertices of a plain mesh for a shadow, which needs nothing else of them.
#include "entity.hlsli"
#ifdef HAS_POSES
#include "bend.hlsli"
#endif

struct Attributes {
    float3 position : POSITION;
#ifdef HAS_POSES
    float4 tangent : TANGENT;
#endif
    uint3 instance : INSTANCE;
};

float4 depth_main(Attributes a) : SV_Position
{
    Instance instance = unpack_instance(a.instance);
#ifdef HAS_POSES
    Bent bent = bend(instance, a.position, 0, a.tangent);
    a.position = apply(bent.skin, float4(bent.position, 1));
#endif
    return to_clip(float4(apply(place(instance).transform, float4(a.position, 1)), 1));
}
