// Gives each keyed entity the values of the moment, once a frame. All later passes find them there.
#include "curves.hlsli"
#include "entity.hlsli"
#include "raster/threads.hlsli"

// Here, entity_rows has an entity for each thread, with what is keyed left out.
RWBuffer<uint4> out_rows : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

MoverRow load_mover(uint row)
{
    MoverRow mover = {motion_rows[row], motion_rows[row + 1], motion_rows[row + 2]};
    return mover;
}

// The last that starts at or before the thread.
MoverRow find_mover(uint thread)
{
    uint low = 0;
    uint high = threads.row_count;
    [loop] while (high - low > 1) {
        uint middle = (low + high) / 2;
        bool is_reached = motion_rows[threads.first_row + middle * MOVER_ROWS].x <= thread;
        low = is_reached ? middle : low;
        high = is_reached ? high : middle;
    }
    return load_mover(threads.first_row + low * MOVER_ROWS);
}

// Each group above it is at its own clock.
float3 tint_from_groups(MoverRow mover, uint parent)
{
    float3 tint = 1;
    [loop] while (mover.tinted_by != NO_ROW) {
        mover = load_mover(mover.tinted_by);
        uint copy = parent - mover.first_entity;
        tint *= sample_track(mover.tint, load_extra(mover.first_extra, copy).clock, 1);
        parent = load_entity(mover.first_thread + copy).parent;
    }
    return tint;
}

void store_entity(uint index, Entity e)
{
    uint at = ENTITY_ROWS * index;
    out_rows[at] = asuint(float4(e.position, e.rotation.x));
    out_rows[at + 1] = asuint(float4(e.rotation.yz, e.scale.xy));
    out_rows[at + 2] = asuint(float4(e.scale.z, e.spin));
    out_rows[at + 3] = uint4(asuint(e.tint), e.parent);
}

[numthreads(THREAD_GROUP, 1, 1)]
void movers_main(uint3 id : SV_DispatchThreadID)
{
    uint thread = thread_index(id);
    if (thread < threads.count) {
        MoverRow mover = find_mover(thread);
        uint copy = thread - mover.first_thread;
        CopyExtra extra = load_extra(mover.first_extra, copy);

        Entity entity = load_entity(thread);
        entity.position += sample_track(mover.position, extra.clock, 0);
        entity.position += sample_track(mover.spread.x, extra.clock, 0) * extra.place;
        entity.rotation += sample_track(mover.rotation, extra.clock, 0);
        entity.scale = sample_track(mover.scale, extra.clock, entity.scale);
        entity.tint *= sample_track(mover.tint, extra.clock, 1);
        entity.tint *= tint_from_groups(mover, entity.parent);
        store_entity(mover.first_entity + copy, entity);
    }
}
