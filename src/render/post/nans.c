#include "render/post/nans.h"

#include "format/limits.h"
#include "shared/post.h"

#include <assert.h>

enum { COORDINATE_MASK = (1 << NAN_COORDINATE_BITS) - 1 };
static_assert(MAX_OUTPUT_SIDE - 1 <= COORDINATE_MASK, "every pixel can be named");

bool nans_count(NansPass *pass, const PassContext *context, GpuResource *image, uint32_t samples,
                NanTally *out, Error *error)
{
    const View *view = &context->frame->camera.view;
    uint32_t words[NAN_WORDS] = {[NAN_COUNT_WORD] = 0, [NAN_FIRST_WORD] = UINT32_MAX};
    GpuResource *tally =
        pass_send(context, &pass->tally, "NaN tally", GPU_R32U, words, sizeof words);

    const struct NanConstants constants = {.size = {.x = view->width, .y = view->height},
                                           .sample_count = samples,
                                           .is_float = context->frame->style.hdr};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                                  .resources[SLOT_INPUT] = image,
                                  .writable[WRITABLE_OUTPUT] = tally};
    const Variant variant = {.program = PROGRAM_NANS, .features = msaa_feature(samples)};
    pass_dispatch(context, variant, &bindings, groups_for(view->width, NAN_GROUP_SIDE),
                  groups_for(view->height, NAN_GROUP_SIDE));
    if (!pass_read(context, tally, words, sizeof words, error)) {
        return false;
    }
    const uint32_t first = words[NAN_FIRST_WORD];
    *out = (NanTally){.count = words[NAN_COUNT_WORD],
                      .x = first & COORDINATE_MASK,
                      .y = (first >> NAN_COORDINATE_BITS) & COORDINATE_MASK};
    return true;
}
