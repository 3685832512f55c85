#include "render/raster/target.h"

GpuState target_state(Gpu *gpu, const FrameStyle *style)
{
    const GpuFormat format = style->hdr ? GPU_RGBA16F : GPU_RGBA8;
    return (GpuState){.format = format, .samples = gpu_nearest_samples(gpu, format, style->msaa)};
}

SceneTarget target_clear(TargetPass *pass, const PassContext *context)
{
    const FrameData *frame = context->frame;
    SceneTarget target = {.state = target_state(context->gpu, &frame->style)};
    GpuTextureDesc desc = {.label = "depth",
                           .width = frame->camera.view.width,
                           .height = frame->camera.view.height,
                           .samples = target.state.samples,
                           .format = GPU_DEPTH};
    target.images.depth = pass_texture(context, &pass->depth, &desc);
    desc.label = "color";
    desc.format = target.state.format;
    memcpy(desc.clear_color, frame->clear_color.raw, sizeof desc.clear_color);
    target.images.color = pass_texture(context, &pass->color, &desc);
    gpu_clear(context->gpu, target.images.color, frame->clear_color.raw);
    gpu_clear(context->gpu, target.images.depth, NULL);
    return target;
}
