#include "render/raster/blended.h"

/* Solid texels are taken to be farther by this share, so that a label may lie in their plane. */
#define SOLID_DEPTH_SLACK 2e-4F

enum { DRAWS_FOR_SOME_SOLID_TEXELS = 2 }; /* Their depth, and their colour. */

/* The sorted instances, while they are being drawn. */
typedef struct Blending {
    MeshPass pass;
    const BlendedList *list;
    GpuSlice instances; /* Those that the CPU sorted. */
    Listing crowd;
    GpuSlice for_all_texels, for_translucent_texels; /* The view's constants. */
} Blending;

static GpuSlice view_for_texels(const MeshPass *pass, uint32_t texels, float depth_slack)
{
    struct ViewConstants constants = pass->view->constants;
    constants.texels = texels;
    constants.clip_rows[2] = glms_vec4_scale(constants.clip_rows[2], 1 - depth_slack);
    return PASS_CONSTANTS(pass->context, constants);
}

static void draw_crowd(Blending *blending, const PipelineRequest *pipeline, size_t first_piece,
                       size_t end_piece)
{
    const Batch *batch = blending->list->crowd->batches;
    GpuDraw draw = mesh_pass_prepare(&blending->pass, batch, pipeline);
    draw.instances = blending->crowd.instances;
    draw.arguments = blending->crowd.arguments;
    draw.first = (uint32_t)first_piece;
    draw.count = (uint32_t)(end_piece - first_piece);
    mesh_pass_draw(&blending->pass, batch, &draw);
}

static void draw_whole(MeshPass *pass, const Batch *batch, GpuDepthMode depth)
{
    PipelineRequest pipeline = mesh_pass_pipeline(pass, batch);
    pipeline.state.depth = depth;
    if (depth == GPU_DEPTH_TEST && batch_draws_sides_apart(batch)) {
        pipeline.state.cull = GPU_CULL_FRONT;
        const GpuDraw far_sides = mesh_pass_prepare(pass, batch, &pipeline);
        mesh_pass_draw(pass, batch, &far_sides);
        pipeline.state.cull = GPU_CULL_BACK;
    }
    const GpuDraw draw = mesh_pass_prepare(pass, batch, &pipeline);
    mesh_pass_draw(pass, batch, &draw);
}

static void draw_group(Blending *blending, const Group *group, uint32_t kinds, GpuDepthMode depth)
{
    if (group != blending->list->crowd) {
        for (uint32_t i = 0; i < group->batch_count; i++) {
            if (batch_texels(&group->batches[i]) == kinds) {
                draw_whole(&blending->pass, &group->batches[i], depth);
            }
        }
    } else if (batch_texels(group->batches) == kinds) {
        PipelineRequest pipeline = mesh_pass_group_pipeline(&blending->pass, group);
        pipeline.state.depth = depth;
        draw_crowd(blending, &pipeline, 0, blending->list->pieces.count);
    }
}

/* Draws all that is visible and has texels of these kinds. */
static void draw_each(Blending *blending, uint32_t kinds, GpuDepthMode depth)
{
    const DrawList *sorted = &blending->pass.context->frame->sorted;
    for (size_t i = 0; i < sorted->count; i++) {
        draw_group(blending, sorted->items[i].group, kinds, depth);
    }
}

/* Solid texels hide what is behind them, even in their own mesh. In a mesh that has others too,
 * their depth is drawn first and alone. Their colour can then use the pipelines of those others,
 * which are slow to build. */
static void draw_solid_texels(Blending *blending)
{
    MeshPass *pass = &blending->pass;
    pass->bindings.constants[CONSTANTS_VIEW] =
        view_for_texels(pass, TEXELS_OPAQUE, SOLID_DEPTH_SLACK);
    Blending of_depth = *blending;
    of_depth.pass.purpose = MESHES_FOR_SOLID_DEPTH;
    draw_each(blending, TEXELS_OPAQUE, GPU_DEPTH_WRITE);
    draw_each(&of_depth, TEXELS_ALL, GPU_DEPTH_WRITE);
    pass->bindings.constants[CONSTANTS_VIEW] = view_for_texels(pass, TEXELS_OPAQUE, 0);
    draw_each(blending, TEXELS_ALL, GPU_DEPTH_TEST);
}

/* Returns false if the batch has none left to draw. */
static bool choose_texels(Blending *blending, const Batch *batch)
{
    const uint32_t texels = batch_texels(batch);
    blending->pass.bindings.constants[CONSTANTS_VIEW] =
        texels == TEXELS_ALL ? blending->for_translucent_texels : blending->for_all_texels;
    return texels != TEXELS_OPAQUE;
}

static void draw_range(Blending *blending, BlendedRange range, const PipelineRequest *pipeline)
{
    GpuDraw draw = mesh_pass_prepare(&blending->pass, range.batch, pipeline);
    draw.instances = blending->instances;
    draw.first_instance = range.first;
    draw.instance_count = range.count;
    mesh_pass_draw(&blending->pass, range.batch, &draw);
}

static void draw_sorted_range(Blending *blending, BlendedRange range)
{
    if (!choose_texels(blending, range.batch)) {
        return;
    }
    PipelineRequest pipeline = mesh_pass_pipeline(&blending->pass, range.batch);
    if (!batch_draws_sides_apart(range.batch)) {
        draw_range(blending, range, &pipeline);
        return;
    }
    for (uint32_t i = 0; i < range.count; i++) {
        const BlendedRange one = {.batch = range.batch, .first = range.first + i, .count = 1};
        pipeline.state.cull = GPU_CULL_FRONT;
        draw_range(blending, one, &pipeline);
        pipeline.state.cull = GPU_CULL_BACK;
        draw_range(blending, one, &pipeline);
    }
}

static void draw_sorted_pieces(Blending *blending, size_t first, size_t end)
{
    const Group *crowd = blending->list->crowd;
    if (first < end && choose_texels(blending, crowd->batches)) {
        const PipelineRequest pipeline = mesh_pass_group_pipeline(&blending->pass, crowd);
        draw_crowd(blending, &pipeline, first, end);
    }
}

void blended_draw(BlendedPass *blended, const PassContext *context, const Geometry *geometry,
                  const Lighting *lighting, Culler *culler, const SceneTarget *target)
{
    const BlendedList *list = &context->frame->blended;
    if (!list->instances.count && !list->crowd) {
        return;
    }
    Blending blending = {.pass = mesh_pass_for_picture(context, geometry, lighting, target),
                         .list = list,
                         .instances =
                             gpu_transient(context->gpu, list->instances.items,
                                           list->instances.count * sizeof(struct Instance))};
    blending.for_all_texels = blending.pass.bindings.constants[CONSTANTS_VIEW];
    blending.for_translucent_texels = view_for_texels(&blending.pass, TEXELS_TRANSLUCENT, 0);
    if (list->crowd) {
        const bool is_mixed = batch_texels(list->crowd->batches) == TEXELS_ALL;
        blending.crowd = sort_crowd(&blended->sort, culler, &blending.pass,
                                    is_mixed ? DRAWS_FOR_SOME_SOLID_TEXELS : 0);
    }
    draw_solid_texels(&blending);

    uint32_t backdrop = NO_BACKDROP;
    size_t pieces_drawn = 0;
    for (size_t i = 0; i < list->ranges.count; i++) {
        const BlendedRange range = list->ranges.items[i];
        if (range.backdrop != backdrop) {
            backdrop = range.backdrop;
            backdrops_copy(&blended->backdrops, context, target, backdrop);
            backdrops_bind(&blended->backdrops, context, backdrop, &blending.pass.bindings);
        }
        draw_sorted_pieces(&blending, pieces_drawn, range.pieces_behind);
        pieces_drawn = range.pieces_behind;
        draw_sorted_range(&blending, range);
    }
    draw_sorted_pieces(&blending, pieces_drawn, list->pieces.count);
    context->counts->drawn += (uint32_t)list->instances.count;
}
