// The stage's table of batches.
#pragma once
#include "shared/batch.h"
#include "shared/slots.h"

Buffer<uint4> batch_rows : DIORAMA_REGISTER(t, SLOT_BATCHES);

// The rows' components fill the struct's members in order.
BatchRow load_batch(uint index)
{
    uint at = BATCH_ROWS * index;
    uint4 first = batch_rows[at];
    uint4 second = batch_rows[at + 1];
    BatchRow batch = {asfloat(first.xyz), first.w, asfloat(second.xyz), second.w,
                      batch_rows[at + 2]};
    return batch;
}

uint load_batch_material(uint index)
{
    return batch_rows[BATCH_ROWS * index].w;
}
