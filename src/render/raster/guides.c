#include "render/raster/guides.h"

enum { VERTICES_PER_LINE = 6 }; /* Two triangles. */

#define LINE_MEMBER(member) .offset = offsetof(GuideLine, member), .per_instance = true

static const GpuAttribute attributes[] = {
    {.semantic = "FROM", .type = GPU_FLOAT3, LINE_MEMBER(from)},
    {.semantic = "TO", .type = GPU_FLOAT3, LINE_MEMBER(to)},
    {.semantic = "COLOR", .type = GPU_FLOAT4, LINE_MEMBER(color)},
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
                               .vertex.features = msaa_feature(target->state.samples),
                               .pixel.program = PROGRAM_GUIDE_PIXEL,
                               .attributes = attributes,
                               .state = target->state};
    request.state.depth = GPU_DEPTH_WRITE;
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    lighting_bind(lighting, &bindings);
    const GpuDraw draw = {
        .pipeline = pipelines_find(context->pipelines, &request),
        .target = &target->images,
        .bindings = &bindings,
        .instances = {.buffer = context->uploads->guides, .size = count * sizeof(GuideLine)},
        .instance_stride = sizeof(GuideLine),
        .instance_count = (uint32_t)count,
        .count = VERTICES_PER_LINE};
    gpu_draw(context->gpu, &draw);
    context->counts->draw_calls++;
}
