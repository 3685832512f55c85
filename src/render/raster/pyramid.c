#include "render/raster/pyramid.h"

#include "format/limits.h"

#include <assert.h>

static_assert(MAX_OUTPUT_SIDE <= 1 << (MAX_PYRAMID_LEVELS - 1), "the levels reach a single texel");

static uint32_t level_end(struct PyramidLevel level)
{
    return level.start + level.width * level.height;
}

/* Returns how many levels there are. */
static uint32_t lay_out(GpuRect area, uint32_t top_side, struct PyramidLevel *levels)
{
    levels[0] =
        (struct PyramidLevel){.width = (uint32_t)area.width, .height = (uint32_t)area.height};
    uint32_t count = 1;
    while (MAX(levels[count - 1].width, levels[count - 1].height) > top_side) {
        const struct PyramidLevel below = levels[count - 1];
        levels[count] = (struct PyramidLevel){.width = groups_for(below.width, 2),
                                              .height = groups_for(below.height, 2),
                                              .start = level_end(below)};
        count++;
    }
    return count;
}

Pyramid pyramid_build(PyramidPass *pass, const PassContext *context, const PyramidDesc *desc)
{
    Pyramid pyramid = {0};
    const uint32_t count = lay_out(desc->area, desc->top_side, pyramid.levels);
    const uint64_t size = level_end(pyramid.levels[count - 1]) * sizeof(float);
    pyramid.buffer = pass_scratch(context, &pass->buffer, "depth pyramid", GPU_R32F, size);

    GpuBindings bindings = {.resources[SLOT_INPUT] = desc->depth,
                            .writable[WRITABLE_OUTPUT] = pyramid.buffer};
    for (uint32_t i = 0; i < count; i++) {
        struct PyramidConstants constants = {
            .level = pyramid.levels[i],
            .corner = {.x = (uint32_t)desc->area.x, .y = (uint32_t)desc->area.y},
            .sample_count = desc->samples};
        Variant variant = {.program = PROGRAM_PYRAMID_BASE,
                           .features = msaa_feature(desc->samples)};
        if (i > 0) {
            constants.source = pyramid.levels[i - 1];
            variant = (Variant){.program = PROGRAM_PYRAMID_REDUCE};
        }
        bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
        pass_dispatch(context, variant, &bindings,
                      groups_for(constants.level.width, PYRAMID_GROUP_SIDE),
                      groups_for(constants.level.height, PYRAMID_GROUP_SIDE));
    }
    return pyramid;
}
