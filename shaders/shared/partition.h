/* Sorting items by one digit on the GPU, which raster/partition.hlsli describes. */
#ifndef DIORAMA_SHARED_PARTITION_H
#define DIORAMA_SHARED_PARTITION_H

#include "shared/prelude.h"

#define PARTITION_DIGIT_BITS 4
#define PARTITION_DIGITS 16
#define PARTITION_WORD_BITS 32 /* A word has a bit for each of so many items. */
#define PARTITION_PLANES 5 /* They have a word for each bit of a digit, and one for being kept. */
#define PARTITION_MARK_GROUP 512
#define PARTITION_FAN 64 /* So many counts are summed into one of the next tier. */
#define PARTITION_TIERS 4
#define PARTITION_GROUP 64

#define WRITABLE_PLANES 6
#define WRITABLE_OFFSETS 7

struct PartitionConstants {
    float4 spare;
    /* The tiers lie one after another. One that is not needed starts at 0. */
    uint4 tier_starts;
    uint word_count;
    /* Of the tier that is being summed. */
    uint first_entry;
    uint entry_count;
    uint next_tier;
};

#endif
