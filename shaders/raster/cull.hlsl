// Picks which instances of a batch to draw, and at which level of detail, keeping their order.
//
//   classify  tests each instance, packs the verdicts into words of 32, and counts each word's.
//   sum       adds the counts of 64 words into a block's; and again, of 64 blocks into a top's.
//   compact   finds each word's place in the list from those sums, and writes its instances there.
//
// A count is a uint4, with a component for each level. There are no atomics, so the order never
// varies.
#include "raster/visibility.hlsli"

Buffer<uint2> instances : DIORAMA_REGISTER(t, SLOT_INPUT);
// The same buffer as verdict_words. FXC refuses a loop that ends on what it read from an RWBuffer.
Buffer<uint> final_verdicts : DIORAMA_REGISTER(t, SLOT_THIRD_INPUT);
RWBuffer<uint> verdict_words : DIORAMA_REGISTER(u, WRITABLE_VERDICTS);
RWBuffer<uint> counts : DIORAMA_REGISTER(u, WRITABLE_COUNTS);
RWBuffer<uint> history : DIORAMA_REGISTER(u, WRITABLE_HISTORY); // What showed when last tested.
RWBuffer<uint> drawn : DIORAMA_REGISTER(u, WRITABLE_DRAWN);
RWBuffer<uint> arguments : DIORAMA_REGISTER(u, WRITABLE_ARGUMENTS);
RWBuffer<uint> tally : DIORAMA_REGISTER(u, WRITABLE_TALLY);

// Of 32 instances, with a bit for each in every member.
struct Verdicts {
    uint picked;
    uint level_ones; // The low bit of the level.
    uint level_twos;
};

Verdicts load_verdicts(uint word)
{
    uint at = word * CULL_PLANES;
    Verdicts verdicts = {final_verdicts[at], final_verdicts[at + 1], final_verdicts[at + 2]};
    return verdicts;
}

void store_verdicts(uint word, Verdicts verdicts)
{
    uint at = word * CULL_PLANES;
    verdict_words[at] = verdicts.picked;
    verdict_words[at + 1] = verdicts.level_ones;
    verdict_words[at + 2] = verdicts.level_twos;
}

uint4 count_by_level(Verdicts verdicts)
{
    uint ones = verdicts.level_ones;
    uint twos = verdicts.level_twos;
    uint4 at_level = uint4(~ones & ~twos, ones & ~twos, ~ones & twos, ones & twos);
    return countbits(verdicts.picked & at_level);
}

void store_counts(uint index, uint4 value)
{
    [unroll] for (uint level = 0; level < MAX_LEVELS; level++) {
        counts[index * MAX_LEVELS + level] = value[level];
    }
}

uint4 sum_counts(uint from, uint to)
{
    uint4 sum = 0;
    [loop] for (uint at = from * MAX_LEVELS; at < to * MAX_LEVELS; at += MAX_LEVELS) {
        sum += uint4(counts[at], counts[at + 1], counts[at + 2], counts[at + 3]);
    }
    return sum;
}

uint bit_of(uint word, uint bit)
{
    return word >> bit & 1;
}

Instance instance_at(uint position)
{
    uint index = cull.reversed != 0 ? cull.instance_count - 1 - position : position;
    return unpack_instance(instances[cull.first_instance + index]);
}

// Bit 0 says that it is visible, and the next two are its level.
uint judge_instance(uint position)
{
    uint visible = 0;
    uint level = 0;
    [branch] if (position < cull.instance_count) {
        uint word = position / CULL_WORD_BITS;
        uint bit = position % CULL_WORD_BITS;
        [branch] if (cull.phase != PHASE_REMEMBERED || bit_of(history[word], bit) != 0) {
            visible = is_visible(place(instance_at(position)).transform, level) ? 1 : 0;
        }
    }
    return visible | level << 1;
}

groupshared uint judgements[CULL_CLASSIFY_GROUP];

Verdicts pack_judgements(uint first)
{
    Verdicts verdicts = (Verdicts)0;
    [loop] for (uint bit = 0; bit < CULL_WORD_BITS; bit++) {
        uint judgement = judgements[first + bit];
        verdicts.picked |= bit_of(judgement, 0) << bit;
        verdicts.level_ones |= bit_of(judgement, 1) << bit;
        verdicts.level_twos |= bit_of(judgement, 2) << bit;
    }
    return verdicts;
}

[numthreads(CULL_CLASSIFY_GROUP, 1, 1)]
void classify_main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID,
                   uint thread : SV_GroupIndex)
{
    judgements[thread] = judge_instance(id.x);
    GroupMemoryBarrierWithGroupSync();

    // The group's first few threads pack a word each.
    const uint group_words = CULL_CLASSIFY_GROUP / CULL_WORD_BITS;
    uint word = group.x * group_words + thread;
    [branch] if (thread < group_words && word < cull.word_count) {
        uint already_drawn = cull.phase == PHASE_REVEALED ? history[word] : 0;
        Verdicts verdicts = pack_judgements(thread * CULL_WORD_BITS);
        if (phase_reads_pyramid()) {
            history[word] = verdicts.picked;
        }
        verdicts.picked &= ~already_drawn;
        store_verdicts(word, verdicts);
        store_counts(word, count_by_level(verdicts));
    }
}

[numthreads(CULL_GROUP, 1, 1)]
void sum_main(uint3 id : SV_DispatchThreadID)
{
    uint tier_start = cull.sum_tier == 0 ? 0 : cull.first_block_count;
    uint next_tier = cull.sum_tier == 0 ? cull.first_block_count : cull.first_top_count;
    uint from = tier_start + id.x * CULL_FAN;
    if (from < next_tier) {
        store_counts(next_tier + id.x, sum_counts(from, min(from + CULL_FAN, next_tier)));
    }
}

uint4 count_all()
{
    uint top_count = (cull.word_count - 1) / (CULL_FAN * CULL_FAN) + 1;
    return sum_counts(cull.first_top_count, cull.first_top_count + top_count);
}

uint4 count_before(uint word)
{
    uint block = word / CULL_FAN;
    uint top = block / CULL_FAN;
    uint blocks = cull.first_block_count;
    uint4 in_earlier_tops = sum_counts(cull.first_top_count, cull.first_top_count + top);
    uint4 in_earlier_blocks = sum_counts(blocks + top * CULL_FAN, blocks + block);
    return in_earlier_tops + in_earlier_blocks + sum_counts(block * CULL_FAN, word);
}

// `next` is where each level's next instance goes. `bits &= bits - 1` clears the lowest bit.
void list_instances(uint word, uint4 next)
{
    Verdicts verdicts = load_verdicts(word);
    [loop] for (uint bits = verdicts.picked; bits != 0; bits &= bits - 1) {
        uint bit = firstbitlow(bits);
        uint level = bit_of(verdicts.level_ones, bit) | bit_of(verdicts.level_twos, bit) << 1;
        // vkd3d's compiler cannot store to next[level].
        uint4 is_level = uint4(0, 1, 2, 3) == level ? 1 : 0;
        uint4 chosen = next * is_level;
        uint slot = chosen.x + chosen.y + chosen.z + chosen.w;
        next += is_level;

        Instance instance = instance_at(word * CULL_WORD_BITS + bit);
        drawn[2 * slot] = instance.entity;
        drawn[2 * slot + 1] = instance.part;
    }
}

void write_draw_arguments(uint4 starts, uint4 totals)
{
    [unroll] for (uint level = 0; level < MAX_LEVELS; level++) {
        uint at = DRAW_ARGUMENT_WORDS * level;
        arguments[at] = cull.level_index_counts[level];
        arguments[at + 1] = totals[level];
        arguments[at + 2] = cull.level_first_indices[level];
        arguments[at + 3] = 0; // The base vertex.
        arguments[at + 4] = starts[level];
    }
}

// The first word's thread also speaks for the whole batch.
[numthreads(CULL_GROUP, 1, 1)]
void compact_main(uint3 id : SV_DispatchThreadID)
{
    uint word = id.x;
    if (word < cull.word_count && (word == 0 || load_verdicts(word).picked != 0)) {
        uint4 totals = count_all();
        uint4 starts = uint4(0, totals.x, totals.x + totals.y, totals.x + totals.y + totals.z);
        list_instances(word, starts + count_before(word));
        if (word == 0) {
            write_draw_arguments(starts, totals);
            tally[0] += cull.tallies * (starts.w + totals.w);
        }
    }
}
