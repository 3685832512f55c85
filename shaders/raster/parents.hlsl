// Works out, once a frame, the world transform of every entity that has children.
#include "entity.hlsli"

ConstantBuffer<ParentsConstants> parents : DIORAMA_REGISTER(b, CONSTANTS_PASS);
RWBuffer<float4> out_rows : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

// Each thread climbs its own chain, which the nesting limit keeps short.
[numthreads(PARENTS_GROUP, 1, 1)]
void parents_main(uint3 id : SV_DispatchThreadID)
{
    uint index = id.y * PARENTS_ACROSS + id.x;
    if (index < parents.count) {
        Placed p = place_locally(index);
        Transform world = p.transform;
        [loop] while (p.parent != NO_ENTITY) {
            p = place_locally(p.parent);
            world = combine(p.transform, world);
        }
        uint at = TRANSFORM_ROWS * index;
        out_rows[at] = world.x;
        out_rows[at + 1] = world.y;
        out_rows[at + 2] = world.z;
    }
}
