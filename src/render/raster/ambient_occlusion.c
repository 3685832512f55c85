#include "render/raster/ambient_occlusion.h"

#include "render/raster/patches.h"

GpuResource *ambient_occlusion_find(AmbientOcclusionPass *pass, const PassContext *context,
                                    GpuResource *depth)
{
    const FrameData *frame = context->frame;
    if (frame->openness.radius == 0) {
        return NULL;
    }
    GpuResource *rough = pass_full_image(context, &pass->rough, "rough openness", GPU_R32F);
    GpuResource *smooth = pass_full_image(context, &pass->smooth, "smooth openness", GPU_R32U);
    GpuResource *pairs = pass_full_image(context, &pass->pairs, "openness", GPU_RGBA32U);
    GpuBindings bindings = pass_bindings(context, &frame->camera);
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, frame->openness);
    bindings.resources[SLOT_INPUT] = depth;
    bindings.resources[SLOT_SECOND_INPUT] = rough;
    bindings.writable[WRITABLE_ROUGH_OPENNESS] = rough;
    bindings.resources[SLOT_THIRD_INPUT] = smooth;
    bindings.writable[WRITABLE_SMOOTH_OPENNESS] = smooth;
    bindings.writable[WRITABLE_OPENNESS] = pairs;
    patches_dispatch(context, PROGRAM_HORIZONS, &bindings);
    patches_dispatch(context, PROGRAM_SMOOTH_OPENNESS, &bindings);
    patches_dispatch(context, PROGRAM_PAIR_OPENNESS, &bindings);
    return pairs;
}
