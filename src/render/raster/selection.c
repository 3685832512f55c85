#include "render/raster/selection.h"

static void draw_instances(MeshPass *meshes, const Batch *batch, uint32_t first, uint32_t count)
{
    const PipelineRequest pipeline = mesh_pass_pipeline(meshes, batch);
    GpuDraw draw = mesh_pass_prepare(meshes, batch, &pipeline);
    draw.first_instance = first;
    draw.instance_count = count;
    mesh_pass_draw(meshes, batch, &draw);
}

static void draw_selected(MeshPass *meshes, const Batch *batch, Outlined selected)
{
    const EntityRange entities = selected.entities;
    uint32_t instances_before = 0;
    for (const InstanceRange *range = batch->first_range; range; range = range->next) {
        const uint32_t first = MAX(range->first_entity, entities.first);
        const uint32_t end =
            MIN(range->first_entity + range->entity_count, entities.first + entities.count);
        const uint32_t first_instance =
            instances_before + (first - range->first_entity) * range->part_count;
        const bool has_part = selected.part >= range->first_part &&
                              selected.part < range->first_part + range->part_count;
        if (first < end && !selected.is_one_part) {
            draw_instances(meshes, batch, first_instance, (end - first) * range->part_count);
        } else if (first < end && has_part) {
            draw_instances(meshes, batch, first_instance + selected.part - range->first_part, 1);
        }
        instances_before += range->entity_count * range->part_count;
    }
}

GpuResource *selection_draw(SelectionPass *pass, const PassContext *context,
                            const Geometry *geometry, const Outlined *selected, size_t count)
{
    const FrameData *frame = context->frame;
    GpuResource *mask = pass_full_target(context, &pass->mask, "selection", GPU_R32U);
    gpu_clear(context->gpu, mask, NULL);

    /* The target keeps only an identity's first member. */
    MeshPass meshes = mesh_pass_begin(context, MESHES_FOR_SELECTION, &frame->camera, geometry);
    meshes.target.color = mask;
    meshes.state.format = GPU_R32U;
    for (size_t i = 0; i < frame->visible.count; i++) {
        const Group *group = frame->visible.items[i].group;
        for (uint32_t batch = 0; batch < group->batch_count; batch++) {
            for (size_t range = 0; range < count; range++) {
                draw_selected(&meshes, &group->batches[batch], selected[range]);
            }
        }
    }
    return mask;
}
