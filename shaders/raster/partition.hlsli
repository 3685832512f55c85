// Sorts items by a digit, keeping their order within each digit, and leaves out those that are not
// kept. Culling does it once, by level of detail. A full sort does it for each digit of a key.
//
//   mark   a pass's own shader gives each item a digit, or drops it. These are packed in planes of
//          bits, a word for every 32 items.
//   count  partition.hlsl counts each digit's items in each word, and sums those counts in tiers.
//   rank   a pass's own shader asks where each item goes.
//
// There are no atomics, so the order never varies.
#pragma once
#include "shared/partition.h"
#include "shared/slots.h"

ConstantBuffer<PartitionConstants> partition : DIORAMA_REGISTER(b, CONSTANTS_PARTITION);
RWBuffer<uint> new_planes : DIORAMA_REGISTER(u, WRITABLE_PLANES);
// The same buffer. FXC refuses a loop that ends on what it read from an RWBuffer.
Buffer<uint> planes : DIORAMA_REGISTER(t, SLOT_PLANES);
Buffer<uint> offsets : DIORAMA_REGISTER(t, SLOT_OFFSETS);

// A mark is a digit with this bit, or 0 for an item that is dropped.
static const uint KEPT = PARTITION_DIGITS;

// Of 32 items, with a bit for each in every member.
struct Marks {
    uint kept;
    uint4 digit_bits; // The lowest first.
};

groupshared uint group_marks[PARTITION_MARK_GROUP];

// The group's first few threads pack a word each. Returns whether this is one of them.
bool find_word_to_pack(uint group, uint thread, out uint word)
{
    const uint group_words = PARTITION_MARK_GROUP / PARTITION_WORD_BITS;
    word = group * group_words + thread;
    return thread < group_words && word < partition.word_count;
}

Marks pack_marks(uint thread)
{
    Marks marks = (Marks)0;
    [loop] for (uint bit = 0; bit < PARTITION_WORD_BITS; bit++) {
        uint mark = group_marks[thread * PARTITION_WORD_BITS + bit];
        marks.kept |= (mark / KEPT) << bit;
        marks.digit_bits |= (mark >> uint4(0, 1, 2, 3) & 1) << bit;
    }
    return marks;
}

void store_marks(uint word, Marks marks)
{
    uint at = word * PARTITION_PLANES;
    new_planes[at] = marks.kept;
    new_planes[at + 1] = marks.digit_bits.x;
    new_planes[at + 2] = marks.digit_bits.y;
    new_planes[at + 3] = marks.digit_bits.z;
    new_planes[at + 4] = marks.digit_bits.w;
}

Marks load_marks(uint word)
{
    uint at = word * PARTITION_PLANES;
    Marks marks = {planes[at], planes[at + 1], planes[at + 2], planes[at + 3], planes[at + 4]};
    return marks;
}

uint digit_at(Marks marks, uint bit)
{
    uint4 parts = (marks.digit_bits >> bit & 1) << uint4(0, 1, 2, 3);
    return parts.x | parts.y | parts.z | parts.w;
}

// A bit for each of the word's items that is kept and has this digit.
uint items_with_digit(Marks marks, uint digit)
{
    uint4 agree = (digit >> uint4(0, 1, 2, 3) & 1) != 0 ? marks.digit_bits : ~marks.digit_bits;
    return marks.kept & agree.x & agree.y & agree.z & agree.w;
}

// How many items go before one with this digit at this position. `marks` are those of its word.
// The position may be one past the last.
uint rank_of(Marks marks, uint digit, uint position)
{
    uint entry = digit * partition.word_count + position / PARTITION_WORD_BITS;
    uint earlier_bits = (1u << position % PARTITION_WORD_BITS) - 1;
    uint rank = offsets[entry] + countbits(items_with_digit(marks, digit) & earlier_bits);
    [unroll] for (uint tier = 1; tier < PARTITION_TIERS; tier++) {
        entry /= PARTITION_FAN;
        uint start = partition.tier_starts[tier];
        rank += start != 0 ? offsets[start + entry] : 0;
    }
    return rank;
}

uint rank_at(uint digit, uint position)
{
    return rank_of(load_marks(position / PARTITION_WORD_BITS), digit, position);
}
