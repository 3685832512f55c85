#include "render/raster/blended.h"

/* Solid texels are taken to be farther by this share, so that a label may lie in their plane. */
#define SOLID_DEPTH_SLACK 2e-4F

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

static GpuSlice view_for_texels(const MeshPass *pass, uint32_t texels, float depth_slack)
{
    struct ViewConstants constants = pass->view->constants;
    constants.texels = texels;
    constants.clip_rows[2] = glms_vec4_scale(constants.clip_rows[2], 1 - depth_slack);
    return PASS_CONSTANTS(pass->context, constants);
}

static bool has_two_sides(const Batch *batch)
{
    const Material *material = &batch->material->values;
    return material->double_sided && material->alpha_mode == ALPHA_BLEND &&
           mesh_has_faces(batch->mesh);
}

static void draw_whole(MeshPass *pass, const Batch *batch, const PipelineRequest *pipeline)
{
    const GpuDraw draw = mesh_pass_prepare(pass, batch, pipeline);
    mesh_pass_draw(pass, &draw);
}

/* Draws each visible batch whose texels are of these kinds. */
static void draw_each(MeshPass *pass, uint32_t kinds, void (*draw)(MeshPass *, const Batch *))
{
    const DrawList *visible = &pass->context->frame->visible;
    for (size_t i = 0; i < visible->count; i++) {
        const Batch *batch = visible->items[i].batch;
        if (batch_texels(batch) == kinds && batch->material->values.depth_test) {
            draw(pass, batch);
        }
    }
}

static void draw_writing_depth(MeshPass *pass, const Batch *batch)
{
    PipelineRequest pipeline = mesh_pass_pipeline(pass, batch);
    pipeline.state.depth = GPU_DEPTH_WRITE;
    draw_whole(pass, batch, &pipeline);
}

static void draw_as_if_sorted(MeshPass *pass, const Batch *batch)
{
    PipelineRequest pipeline = mesh_pass_pipeline(pass, batch);
    if (has_two_sides(batch)) {
        pipeline.state.cull = GPU_CULL_FRONT;
        draw_whole(pass, batch, &pipeline);
        pipeline.state.cull = GPU_CULL_BACK;
    }
    draw_whole(pass, batch, &pipeline);
}

/* Solid texels hide what is behind them, even in their own mesh. In a mesh that has others too,
 * their depth is drawn first and alone. Their colour can then use the pipelines of those others,
 * which are slow to build. */
static void draw_solid_texels(MeshPass *pass)
{
    pass->bindings.constants[CONSTANTS_VIEW] =
        view_for_texels(pass, TEXELS_OPAQUE, SOLID_DEPTH_SLACK);
    MeshPass depth_pass = *pass;
    depth_pass.purpose = MESHES_FOR_SOLID_DEPTH;
    draw_each(pass, TEXELS_OPAQUE, draw_writing_depth);
    draw_each(&depth_pass, TEXELS_ALL, draw_writing_depth);
    pass->bindings.constants[CONSTANTS_VIEW] = view_for_texels(pass, TEXELS_OPAQUE, 0);
    draw_each(pass, TEXELS_ALL, draw_as_if_sorted);
}

static void draw_sorted_range(MeshPass *pass, GpuSlice instances, BlendedRange range)
{
    const PipelineRequest pipeline = mesh_pass_pipeline(pass, range.batch);
    if (has_two_sides(range.batch)) {
        draw_both_sides(pass, instances, range, pipeline);
    } else {
        draw_range(pass, instances, range, &pipeline);
    }
}

void blended_draw(const PassContext *context, const Geometry *geometry, const Lighting *lighting,
                  BackdropsPass *backdrops, const SceneTarget *target)
{
    const BlendedList *list = &context->frame->blended;
    if (!list->instances.count) {
        return;
    }
    const GpuSlice instances = gpu_transient(context->gpu, list->instances.items,
                                             list->instances.count * sizeof(struct Instance));
    MeshPass pass = mesh_pass_for_picture(context, geometry, lighting, target);
    const GpuSlice for_all = pass.bindings.constants[CONSTANTS_VIEW];
    const GpuSlice for_the_rest = view_for_texels(&pass, TEXELS_TRANSLUCENT, 0);
    draw_solid_texels(&pass);

    uint32_t backdrop = NO_BACKDROP;
    for (size_t i = 0; i < list->ranges.count; i++) {
        const BlendedRange range = list->ranges.items[i];
        if (range.backdrop != backdrop) {
            backdrop = range.backdrop;
            backdrops_copy(backdrops, context, target, backdrop);
            backdrops_bind(backdrops, context, backdrop, &pass.bindings);
        }
        const uint32_t texels = batch_texels(range.batch);
        pass.bindings.constants[CONSTANTS_VIEW] = texels == TEXELS_ALL ? for_the_rest : for_all;
        if (texels != TEXELS_OPAQUE) {
            draw_sorted_range(&pass, instances, range);
        }
    }
    context->counts->drawn += (uint32_t)list->instances.count;
}
