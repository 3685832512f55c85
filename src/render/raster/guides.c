#include "render/raster/guides.h"

static const GpuAttribute attributes[] = {
    {.semantic = "POSITION", .type = GPU_FLOAT3, .offset = offsetof(GuideVertex, position)},
    {.semantic = "COLOR", .type = GPU_FLOAT4, .offset = offsetof(GuideVertex, color)},
    {0},
};

void guides_draw(const PassContext *context, const Lighting *lighting, const SceneTarget *target)
{
    const size_t count = context->frame->scenery->guides.count;
    if (!count) {
        return;
    }
    PipelineRequest request = {.label = "guides",
                               .vertex.program = PROGRAM_GUIDE_VERTEX,
                               .pixel.program = PROGRAM_GUIDE_PIXEL,
                               .attributes = attributes,
                               .state = target->state};
    request.state.lines = true;
    request.state.depth = GPU_DEPTH_WRITE;
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    lighting_bind(lighting, &bindings);
    const GpuDraw draw = {
        .pipeline = pipelines_find(context->pipelines, &request),
        .target = &target->images,
        .bindings = &bindings,
        .vertices = {.buffer = context->uploads->guides, .size = count * sizeof(GuideVertex)},
        .vertex_stride = sizeof(GuideVertex),
        .count = (uint32_t)count};
    gpu_draw(context->gpu, &draw);
    context->counts->draw_calls++;
}
