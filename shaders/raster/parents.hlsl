// Works out, once a frame, the world transform of every entity that has children.
#include "entity.hlsli"
#include "raster/threads.hlsli"

RWBuffer<float4> out_rows : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

// Each thread climbs its own chain, which the nesting limit keeps short.
[numthreads(THREAD_GROUP, 1, 1)]
void parents_main(uint3 id : SV_DispatchThreadID)
{
    uint index = thread_index(id);
    if (index < threads.count) {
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
