// Follows each path's rays, until one meets a surface whose material has to be asked.
#include "trace/queue.hlsli"
#include "trace/sky.hlsli"
#include "trace/walk.hlsli"

RWBuffer<uint> out_tickets : DIORAMA_REGISTER(u, WRITABLE_TICKETS);
RWBuffer<uint> counters : DIORAMA_REGISTER(u, WRITABLE_COUNTERS);

// Nothing was in its way, so it is at its emitter.
void arrive_at_emitter(Path path, Ray ray, inout Finding finding)
{
    finding.hit.distance = ray.reach;
    finding.hit.instance = path.emitter.x;
    finding.hit.triangle_index = path.emitter.y;
    finding.bits = load_entry(path.emitter.x).bits;
}

// Returns the bin in which the path now waits, or NOTHING if it has ended.
uint follow(inout Path path)
{
    uint bin = NOTHING;
    bool has_escaped = false;
    Ray ray = (Ray)0;
    [loop] for (uint left = path.waiting + 1; left > 0 && bin == NOTHING; left--) {
        path.waiting = left - 1;
        ray = load_ray(path.slot, path.waiting);
        if (!is_worth_following(ray.weight)) {
            continue;
        }
        Finding finding = walk(ray, ray.kind == RAY_OF_PATH && has_bit(path.flags, PATH_CULLS));
        if (finding.is_cut_short) {
            InterlockedAdd(counters[COUNTER_CUT_SHORT], 1);
        }
        if (finding.hit.instance == NOTHING && ray.kind == RAY_TO_EMITTER) {
            arrive_at_emitter(path, ray, finding);
        }

        if (finding.hit.instance == NOTHING) {
            has_escaped = ray.kind == RAY_OF_PATH;
            add_light_from(path.slot, ray.source, has_escaped ? 0 : ray.weight);
        } else if (!finding.is_blocked) {
            store_hit(path.slot, path.waiting, finding.hit);
            uint family = finding.bits >> INSTANCE_FAMILY_SHIFT;
            bool is_for_shadow = path.waiting > 0;
            bin = is_for_shadow ? trace.family_count + family : family;
        }
    }
    // A software driver skips only a loop of no turns.
    [loop] for (uint i = 0; i < (has_escaped ? 1 : 0); i++) {
        meet_sky(path, ray);
    }
    return bin;
}

[numthreads(TRACE_GROUP, 1, 1)]
void follow_main(uint3 id : SV_DispatchThreadID)
{
    uint slot = queued_slot(SPAN_WHOLE, id.x);
    if (slot == NOTHING) {
        return;
    }
    Path path = load_path(slot);
    uint bin = follow(path);
    if (bin == NOTHING && path.turn + 1 < trace.wave.turns) {
        bin = bin_for_next_turn();
    }
    uint place = 0;
    if (bin != NOTHING) {
        store_path_counts(path);
        InterlockedAdd(counters[COUNTER_BINS + bin], 1, place);
    }
    out_tickets[TICKET_WORDS * slot] = bin;
    out_tickets[TICKET_WORDS * slot + 1] = place;
}
