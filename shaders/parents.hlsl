// Evaluates, once a frame, the world transform of every entity that has children.
#include "entity.hlsli"

cbuffer Parents : register(b1, space1) {
    uint parent_count;
};

RWBuffer<float4> out_rows : register(u0, space1);

// Each thread climbs its own chain, which the nesting limit keeps short.
[numthreads(64, 1, 1)] void parents_main(uint3 id : SV_DispatchThreadID)
{
    uint index = id.y * 65536 + id.x;
    if (index < parent_count) {
        Placed p = place_locally(index);
        Transform world = p.transform;
        [loop] while (p.parent != NO_ENTITY) {
            p = place_locally(p.parent);
            world = combine(p.transform, world);
        }
        out_rows[3 * index] = world.x;
        out_rows[3 * index + 1] = world.y;
        out_rows[3 * index + 2] = world.z;
    }
}
