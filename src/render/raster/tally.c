#include "render/raster/tally.h"

#include <assert.h>

static_assert(sizeof(Tally) == sizeof(uint32_t[TALLY_ACCOUNTS][TALLY_WORDS]), "it has each word");

GpuResource *tally_clear(FrameResource *kept, const PassContext *context)
{
    const Tally empty = {0};
    return pass_send(context, kept, "tally", GPU_R32U, &empty, sizeof empty);
}

uint64_t tally_triangles(const Tally *tally, uint32_t account)
{
    const uint64_t bundles = tally->accounts[account].bundles;
    return bundles * TALLY_BUNDLE + tally->accounts[account].loose_triangles;
}

bool tally_add_to_counts(Gpu *gpu, GpuResource *buffer, FrameCounts *counts, Error *error)
{
    Tally tally;
    if (!gpu_read(gpu, buffer, &tally, sizeof tally, error)) {
        return false;
    }
    counts->drawn += tally.accounts[TALLY_PICTURE].instances;
    counts->triangles += tally_triangles(&tally, TALLY_PICTURE);
    counts->triangles += tally_triangles(&tally, TALLY_DEPTH);
    counts->shadow_triangles += tally_triangles(&tally, TALLY_SHADOWS);
    return true;
}
