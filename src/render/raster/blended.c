#include "render/raster/blended.h"

static void draw_range(MeshPass *pass, GpuSlice instances, BlendedRange range,
                       const PipelineRequest *pipeline)
{
    GpuDraw draw = mesh_pass_prepare(pass, range.batch, pipeline);
    draw.instances = instances;
    draw.first_instance = range.first;
    draw.instance_count = range.count;
    mesh_pass_draw(pass, &draw);
}

/* A double-sided mesh shows its far side through its near one, so that goes first. */
static void draw_both_sides(MeshPass *pass, GpuSlice instances, BlendedRange range,
                            PipelineRequest pipeline)
{
    for (uint32_t i = 0; i < range.count; i++) {
        const BlendedRange one = {.batch = range.batch, .first = range.first + i, .count = 1};
        pipeline.state.cull = GPU_CULL_FRONT;
        draw_range(pass, instances, one, &pipeline);
        pipeline.state.cull = GPU_CULL_BACK;
        draw_range(pass, instances, one, &pipeline);
    }
}

void blended_draw(const PassContext *context, const Geometry *geometry, const Lighting *lighting,
                  const SceneTarget *target)
{
    const BlendedList *list = &context->frame->blended;
    if (!list->instances.count) {
        return;
    }
    const GpuSlice instances = gpu_transient(context->gpu, list->instances.items,
                                             list->instances.count * sizeof(struct Instance));
    MeshPass pass = mesh_pass_for_picture(context, geometry, lighting, target);
    for (size_t i = 0; i < list->ranges.count; i++) {
        const BlendedRange range = list->ranges.items[i];
        const PipelineRequest pipeline = mesh_pass_pipeline(&pass, range.batch);
        if (range.batch->material->values.double_sided && !range.batch->mesh->lines) {
            draw_both_sides(&pass, instances, range, pipeline);
        } else {
            draw_range(&pass, instances, range, &pipeline);
        }
    }
    context->counts->drawn += (uint32_t)list->instances.count;
}
