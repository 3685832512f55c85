// Picks which instances of a section to draw, and at which level of detail, keeping their order.
//
//   classify  tests each instance, and marks it with its level for partition.hlsli.
//   compact   lists those that passed: all of the first level, then all of the next.
//   commands  finds the stretch of that list that each level of each mesh draws.
#include "raster/listing.hlsli"
#include "raster/partition.hlsli"
#include "raster/visibility.hlsli"

RWBuffer<uint> history : DIORAMA_REGISTER(u, WRITABLE_HISTORY); // What showed when last tested.

Instance instance_at(uint position)
{
    uint index = cull.reversed != 0 ? cull.instance_count - 1 - position : position;
    return load_instance(cull.first_instance + index);
}

bool showed_last_time(uint position)
{
    uint word = history[cull.first_history_word + position / PARTITION_WORD_BITS];
    return (word >> position % PARTITION_WORD_BITS & 1) != 0;
}

uint judge_instance(uint position)
{
    uint mark = 0;
    [branch] if (position < cull.instance_count) {
        bool is_wanted = true;
        [branch] if (cull.phase == PHASE_REMEMBERED) {
            is_wanted = showed_last_time(position);
        }
        [branch] if (is_wanted) {
            Instance instance = instance_at(position);
            uint level;
            bool visible = is_visible(load_batch_of(instance), place(instance).transform, level);
            mark = visible ? KEPT | level : 0;
        }
    }
    return mark;
}

[numthreads(PARTITION_MARK_GROUP, 1, 1)]
void classify_main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID,
                   uint thread : SV_GroupIndex)
{
    group_marks[thread] = judge_instance(id.x);
    GroupMemoryBarrierWithGroupSync();

    uint word;
    [branch] if (find_word_to_pack(group.x, thread, word)) {
        Marks marks = pack_marks(thread);
        [branch] if (phase_reads_pyramid()) {
            uint at = cull.first_history_word + word;
            uint already_drawn = cull.phase == PHASE_REVEALED ? history[at] : 0;
            history[at] = marks.kept;
            marks.kept &= ~already_drawn;
        }
        store_marks(word, marks);
    }
}

// A thread takes a word. `bits &= bits - 1` clears the lowest bit.
[numthreads(PARTITION_GROUP, 1, 1)]
void compact_main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < partition.word_count) {
        Marks marks = load_marks(id.x);
        [loop] for (uint bits = marks.kept; bits != 0; bits &= bits - 1) {
            uint bit = firstbitlow(bits);
            uint position = id.x * PARTITION_WORD_BITS + bit;
            list_instance(rank_of(marks, digit_at(marks, bit), position), instance_at(position));
        }
    }
}

[numthreads(CULL_COMMANDS_GROUP, 1, 1)]
void commands_main(uint3 id : SV_DispatchThreadID)
{
    if (id.x < cull.command_count) {
        CommandRow command = load_command(cull.first_command + id.x);
        uint first = command.first_instance - cull.first_instance;
        uint first_slot = rank_at(command.level, first);
        uint end_slot = rank_at(command.level, first + command.instance_count);
        write_arguments(id.x, command, first_slot, end_slot);
        add_to_tally(cull.account, command, end_slot - first_slot);
    }
}
