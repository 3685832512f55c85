/* The middle step of sorting items by a digit, which shaders/raster/partition.hlsli describes. */
#ifndef RENDER_RASTER_PARTITION_H
#define RENDER_RASTER_PARTITION_H

#include "render/pass.h"
#include "shared/partition.h"

typedef struct PartitionPass {
    FrameResource planes, offsets;
} PartitionPass;

typedef struct Partition {
    struct PartitionConstants constants;
    uint32_t tier_sizes[PARTITION_TIERS];
    uint32_t tier_count;
    uint32_t mark_groups; /* How many the shader that marks the items takes. */
} Partition;

uint32_t partition_word_count(uint32_t item_count);

/* Adds what all three steps need to the bindings. Every digit is below `digit_count`. */
Partition partition_begin(PartitionPass *pass, const PassContext *context, uint32_t item_count,
                          uint32_t digit_count, GpuBindings *bindings);

/* Call it once the items are marked. They can then be ranked. */
void partition_count(const Partition *partition, const PassContext *context,
                     const GpuBindings *bindings);

#endif
