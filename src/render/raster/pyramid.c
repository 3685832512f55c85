#include "render/raster/pyramid.h"

#include "format/limits.h"

#include <assert.h>

static_assert(MAX_OUTPUT_SIDE <= 1 << (MAX_PYRAMID_LEVELS - 1), "the levels reach a single texel");

static uint32_t level_end(struct PyramidLevel level)
{
    return level.start + level.width * level.height;
}

/* Returns how many levels there are. */
static uint32_t lay_out(const View *view, uint32_t top_side, struct PyramidLevel *levels)
{
    levels[0] = (struct PyramidLevel){.width = view->width, .height = view->height};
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

Pyramid pyramid_build(PyramidPass *pass, const PassContext *context, GpuResource *depth,
                      uint32_t samples, uint32_t top_side)
{
    Pyramid pyramid = {0};
    const uint32_t count = lay_out(&context->frame->camera.view, top_side, pyramid.levels);
    const uint64_t size = level_end(pyramid.levels[count - 1]) * sizeof(float);
    pyramid.buffer = pass_buffer(context, &pass->buffer, "depth pyramid", GPU_R32F, size);

    GpuBindings bindings = {.resources[SLOT_INPUT] = depth,
                            .writable[WRITABLE_OUTPUT] = pyramid.buffer};
    for (uint32_t i = 0; i < count; i++) {
        struct PyramidConstants constants = {.level = pyramid.levels[i], .sample_count = samples};
        Variant variant = {.program = PROGRAM_PYRAMID_BASE, .features = msaa_feature(samples)};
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
