#include "render/raster/partition.h"

#include "format/limits.h"

#include <assert.h>

static_assert(PARTITION_DIGITS == 1 << PARTITION_DIGIT_BITS, "a digit is whole bits");
static_assert(PARTITION_TIERS == 4 &&
                  (MAX_ENTITIES / PARTITION_WORD_BITS + 1) * PARTITION_DIGITS <=
                      PARTITION_FAN * PARTITION_FAN * PARTITION_FAN * PARTITION_FAN,
              "the last tier is one block");

/* There is a bit past the last item, so that the end has a rank too. */
uint32_t partition_word_count(uint32_t item_count)
{
    return item_count / PARTITION_WORD_BITS + 1;
}

/* Returns how many entries the tiers take, with one after them for the sum of all. */
static uint32_t lay_out_tiers(Partition *partition, uint32_t first_tier_size)
{
    uint32_t start = 0;
    uint32_t size = first_tier_size;
    do {
        partition->constants.tier_starts.raw[partition->tier_count] = start;
        partition->tier_sizes[partition->tier_count] = size;
        partition->tier_count++;
        start += size;
        size = groups_for(size, PARTITION_FAN);
    } while (size > 1);
    return start + 1;
}

Partition partition_begin(PartitionPass *pass, const PassContext *context, uint32_t item_count,
                          uint32_t digit_count, GpuBindings *bindings)
{
    const uint32_t words = partition_word_count(item_count);
    Partition partition = {.constants.word_count = words,
                           .mark_groups =
                               groups_for(words, PARTITION_MARK_GROUP / PARTITION_WORD_BITS)};
    const uint32_t entry_count = lay_out_tiers(&partition, words * digit_count);

    GpuResource *planes = pass_scratch(context, &pass->planes, "partition planes", GPU_R32U,
                                       sizeof(uint32_t[PARTITION_PLANES]) * words);
    GpuResource *offsets = pass_scratch(context, &pass->offsets, "partition offsets", GPU_R32U,
                                        sizeof(uint32_t) * entry_count);
    bindings->constants[CONSTANTS_PARTITION] = PASS_CONSTANTS(context, partition.constants);
    bindings->writable[WRITABLE_PLANES] = planes;
    bindings->writable[WRITABLE_OFFSETS] = offsets;
    bindings->resources[SLOT_PLANES] = planes;
    bindings->resources[SLOT_OFFSETS] = offsets;
    return partition;
}

void partition_count(const Partition *partition, const PassContext *context,
                     const GpuBindings *bindings)
{
    GpuBindings of_tier = *bindings;
    struct PartitionConstants constants = partition->constants;
    for (uint32_t tier = 0; tier < partition->tier_count; tier++) {
        constants.first_entry = constants.tier_starts.raw[tier];
        constants.entry_count = partition->tier_sizes[tier];
        constants.next_tier = constants.first_entry + constants.entry_count;
        of_tier.constants[CONSTANTS_PARTITION] = PASS_CONSTANTS(context, constants);
        const Program program = tier == 0 ? PROGRAM_PARTITION_COUNT : PROGRAM_PARTITION_SUM;
        const uint32_t blocks = groups_for(constants.entry_count, PARTITION_FAN);
        pass_dispatch(context, (Variant){.program = program}, &of_tier,
                      groups_for(blocks, PARTITION_GROUP), 1);
    }
}
