// Sums a partition's counts. The first tier has an entry for each digit and word, all of one digit
// first. Each thread takes a block of a tier's entries, gives each the sum of those before it in
// the block, and hands the block's total to the next tier.
#include "raster/partition.hlsli"

RWBuffer<uint> new_offsets : DIORAMA_REGISTER(u, WRITABLE_OFFSETS);

uint end_of_block(uint block)
{
    return min((block + 1) * PARTITION_FAN, partition.entry_count);
}

void finish_block(uint block, uint total)
{
    if (block * PARTITION_FAN < partition.entry_count) {
        new_offsets[partition.next_tier + block] = total;
    }
}

[numthreads(PARTITION_GROUP, 1, 1)]
void count_main(uint3 id : SV_DispatchThreadID)
{
    uint total = 0;
    [loop] for (uint entry = id.x * PARTITION_FAN; entry < end_of_block(id.x); entry++) {
        new_offsets[entry] = total;
        Marks marks = load_marks(entry % partition.word_count);
        total += countbits(items_with_digit(marks, entry / partition.word_count));
    }
    finish_block(id.x, total);
}

[numthreads(PARTITION_GROUP, 1, 1)]
void sum_main(uint3 id : SV_DispatchThreadID)
{
    uint total = 0;
    [loop] for (uint entry = id.x * PARTITION_FAN; entry < end_of_block(id.x); entry++) {
        uint at = partition.first_entry + entry;
        uint count = new_offsets[at];
        new_offsets[at] = total;
        total += count;
    }
    finish_block(id.x, total);
}
