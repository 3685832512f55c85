#include "render/raster/probe.h"

#include <stdlib.h>

GpuRect probe_quad(uint32_t x, uint32_t y)
{
    return (GpuRect){.x = (int32_t)(x - x % QUAD_SIDE),
                     .y = (int32_t)(y - y % QUAD_SIDE),
                     .width = QUAD_SIDE,
                     .height = QUAD_SIDE};
}

size_t probe_row_count(const FrameData *frame)
{
    return PROBE_SURFACE_ROWS + PROBE_LIGHT_ROWS * frame->lights.rows.count;
}

static GpuResource *clear_rows(ProbePass *pass, const PassContext *context)
{
    const size_t size = probe_row_count(context->frame) * sizeof(float4);
    void *zeros = memory_alloc(size, 1);
    GpuResource *rows = pass_send(context, &pass->rows, "probe", GPU_RGBA32F, zeros, size);
    free(zeros);
    return rows;
}

static MeshPass begin(ProbePass *pass, const PassContext *context, const Geometry *geometry,
                      const ProbeRequest *request)
{
    const FrameView *camera = &context->frame->camera;
    const GpuRect quad = probe_quad(request->x, request->y);
    const GpuTextureDesc desc = {
        .label = "probe", .width = QUAD_SIDE, .height = QUAD_SIDE, .format = GPU_RGBA8};
    const struct ProbeConstants constants = {
        .pixel = {.x = request->x % QUAD_SIDE, .y = request->y % QUAD_SIDE},
        .depth_bits = request->identity.depth_bits};
    MeshPass meshes = mesh_pass_begin(context, MESHES_FOR_PROBE, camera, geometry);
    meshes.target.color = pass_texture(context, &pass->target, &desc);
    meshes.target.viewport = viewport_from(&camera->view, quad.x, quad.y);
    meshes.state.format = desc.format;
    meshes.bindings.constants[CONSTANTS_INSPECT] = PASS_CONSTANTS(context, constants);
    return meshes;
}

/* The one that the picture drew this instance with. */
static uint32_t find_backdrop(const FrameData *frame, const Batch *batch, struct Instance instance)
{
    if (!material_is_glass(batch->material)) {
        return NO_BACKDROP;
    }
    const BlendedList *list = &frame->blended;
    for (size_t i = 0; i < list->ranges.count; i++) {
        const BlendedRange *range = &list->ranges.items[i];
        for (uint32_t at = 0; range->batch == batch && at < range->count; at++) {
            const struct Instance *drawn = &list->instances.items[range->first + at];
            if (drawn->entity == instance.entity && drawn->part == instance.part) {
                return range->backdrop;
            }
        }
    }
    return BACKDROP_ON_TOP;
}

GpuResource *probe_draw(ProbePass *pass, const PassContext *context, const Geometry *geometry,
                        const Lighting *lighting, const BackdropsPass *backdrops,
                        const ProbeRequest *request)
{
    GpuResource *rows = clear_rows(pass, context);
    MeshPass meshes = begin(pass, context, geometry, request);
    meshes.bindings.writable[WRITABLE_PROBE] = rows;
    lighting_bind(lighting, &meshes.bindings);

    const Batch *batch = &context->frame->scenery->batches[request->identity.batch];
    const struct Instance instance = {.entity = request->identity.entity_plus_one - 1,
                                      .part = request->identity.part,
                                      .batch = request->identity.batch};
    const uint32_t backdrop = find_backdrop(context->frame, batch, instance);
    backdrops_bind(backdrops, context, backdrop, &meshes.bindings);
    const PipelineRequest pipeline = mesh_pass_pipeline(&meshes, batch);
    GpuDraw draw = mesh_pass_prepare(&meshes, batch, &pipeline);
    draw.instances = gpu_transient(context->gpu, &instance, sizeof instance);
    draw.instance_count = 1;
    /* The level of detail that culling chose is the one at the same depth, and any other writes
     * nothing. The finest goes last, so that it wins a tie. */
    for (uint32_t left = batch->mesh->level_count; left > 0; left--) {
        const MeshLevel *level = &batch->mesh->levels[left - 1];
        draw.first = batch->pooled.first_index + level->first_index;
        draw.count = level->index_count;
        mesh_pass_draw(&meshes, batch, &draw);
    }
    return rows;
}
