#include "render/raster/cull.h"

#include <assert.h>
#include <stdlib.h>

enum {
    /* A pyramid costs more than it can save for a batch with less than either of these. */
    INSTANCES_WORTH_A_PYRAMID = 256,
    TRIANGLES_WORTH_A_PYRAMID = 200000,
    /* More taps fit a footprint more closely, which a software driver cannot afford. */
    PYRAMID_TAPS = 32,
    SOFTWARE_PYRAMID_TAPS = 8,
};
static_assert(MAX_LEVELS == 4, "cull.hlsl has two bits for a level, and a uint4 for their counts");

/* How far from a pixel's centre its samples may lie. Vertices snap to 1/256 of a pixel, and the
 * smaller margin is well past that and float rounding. */
#define MSAA_EDGE_MARGIN 0.5F
#define PLAIN_EDGE_MARGIN 0.03F

/* One round of culling a batch, and drawing what it picks. */
typedef struct Round {
    const DrawItem *item;
    uint32_t phase;
    bool depth_only;
    GpuResource *history;   /* Null in PHASE_ALL. */
    const Pyramid *pyramid; /* Null in a phase that reads none. */
} Round;

/* The instances that the GPU picked, and the arguments that draw them: one set for each level. */
typedef struct Picked {
    GpuResource *instances, *arguments;
} Picked;

GpuResource *cull_begin_frame(Culler *culler, const PassContext *context)
{
    if (!context->frame->scenery->largest_batch) {
        return NULL;
    }
    const uint32_t zero = 0;
    GpuResource *tally = pass_buffer(context, &culler->tally, "tally", GPU_R32U, sizeof zero);
    gpu_upload(context->gpu, tally, 0, &zero, sizeof zero);
    return tally;
}

static uint32_t pyramid_taps(const PassContext *context)
{
    return gpu_adapter(context->gpu)->software ? SOFTWARE_PYRAMID_TAPS : PYRAMID_TAPS;
}

/* A deform shader may move a vertex anywhere. */
static bool can_test_frustum(const MeshPass *pass, const Batch *batch)
{
    return pass->context->frame->culls && !batch->material->deform.file;
}

static void describe_levels(const View *view, const Mesh *mesh, struct CullConstants *constants)
{
    /* Toward the picture's corners, perspective stretches an error. */
    float stretch = 1;
    if (!view->orthographic) {
        stretch =
            sqrtf(1 + view->half_width * view->half_width + view->half_height * view->half_height);
    }
    for (uint32_t i = 0; i < MAX_LEVELS; i++) {
        const MeshLevel *level = &mesh->levels[i];
        const float pixels = level->error * stretch * (float)view->height / (2 * view->half_height);
        constants->level_errors.raw[i] = i < mesh->level_count ? pixels : INFINITY;
        constants->level_first_indices.raw[i] = level->first_index;
        constants->level_index_counts.raw[i] = level->index_count;
    }
}

static struct CullConstants describe_round(const MeshPass *pass, const Round *round)
{
    const Batch *batch = round->item->batch;
    const Box box = box_grow(batch->mesh->bounds, material_displacement(batch->material));
    const uint32_t words = groups_for(batch->instance_count, CULL_WORD_BITS);
    struct CullConstants constants = {
        .box_center = box_sphere(box).center,
        .box_half = glms_vec3_scale(glms_vec3_sub(box.high, box.low), 0.5F),
        .first_instance = batch->first_instance,
        .instance_count = batch->instance_count,
        .phase = round->phase,
        .reversed = round->item->from_far_end,
        .tests_frustum = can_test_frustum(pass, batch),
        .edge_margin = pass->state.samples > 1 ? MSAA_EDGE_MARGIN : PLAIN_EDGE_MARGIN,
        .word_count = words,
        .first_block_count = words,
        .first_top_count = words + groups_for(words, CULL_FAN),
        .pyramid_taps = pyramid_taps(pass->context),
        .tallies = pass->purpose == MESHES_FOR_PICTURE && !round->depth_only,
    };
    describe_levels(&pass->view->view, batch->mesh, &constants);
    for (size_t i = 0; round->pyramid && i < MAX_PYRAMID_LEVELS; i++) {
        constants.pyramid_levels[i] = round->pyramid->levels[i];
    }
    return constants;
}

/* The buffers fit the largest batch, so that one set serves them all. */
static GpuBindings bind_round(Culler *culler, const MeshPass *pass, const Round *round)
{
    const PassContext *context = pass->context;
    const uint32_t instances = context->frame->scenery->largest_batch;
    const uint32_t words = groups_for(instances, CULL_WORD_BITS);
    const uint32_t blocks = groups_for(words, CULL_FAN);
    const uint32_t tops = groups_for(blocks, CULL_FAN);
    const uint64_t verdicts_size = sizeof(uint32_t[CULL_PLANES]) * words;
    const uint64_t counts_size = sizeof(uint32_t[MAX_LEVELS]) * (words + blocks + tops);
    const uint64_t drawn_size = sizeof(struct Instance) * instances;
    const uint64_t arguments_size = sizeof(uint32_t[MAX_LEVELS][DRAW_ARGUMENT_WORDS]);

    GpuBindings bindings = pass->bindings;
    GpuResource **writable = bindings.writable;
    writable[WRITABLE_VERDICTS] =
        pass_buffer(context, &culler->verdicts, "cull verdicts", GPU_R32U, verdicts_size);
    writable[WRITABLE_COUNTS] =
        pass_buffer(context, &culler->counts, "cull counts", GPU_R32U, counts_size);
    writable[WRITABLE_DRAWN] =
        pass_buffer(context, &culler->drawn, "drawn instances", GPU_R32U, drawn_size);
    writable[WRITABLE_ARGUMENTS] =
        pass_buffer(context, &culler->arguments, "draw arguments", GPU_R32U, arguments_size);
    writable[WRITABLE_TALLY] = culler->tally.resource;
    bindings.resources[SLOT_INPUT] = context->uploads->instances;
    bindings.resources[SLOT_THIRD_INPUT] = writable[WRITABLE_VERDICTS];
    /* A slot that this phase never reads must still hold a buffer of its type. */
    writable[WRITABLE_HISTORY] = round->history ? round->history : writable[WRITABLE_VERDICTS];
    bindings.resources[SLOT_SECOND_INPUT] =
        round->pyramid ? round->pyramid->buffer : context->uploads->parts;
    return bindings;
}

static Picked pick_instances(Culler *culler, const MeshPass *pass, const Round *round)
{
    const PassContext *context = pass->context;
    const Batch *batch = round->item->batch;
    struct CullConstants constants = describe_round(pass, round);
    GpuBindings bindings = bind_round(culler, pass, round);
    const Variant classify = {.program = PROGRAM_CULL_CLASSIFY,
                              .features = batch->needs_tree ? FEATURE_TREE : 0};
    const Variant sum = {.program = PROGRAM_CULL_SUM};
    const Variant compact = {.program = PROGRAM_CULL_COMPACT};
    const uint32_t blocks = groups_for(constants.word_count, CULL_FAN);
    const uint32_t tops = groups_for(blocks, CULL_FAN);

    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    pass_dispatch(context, classify, &bindings,
                  groups_for(batch->instance_count, CULL_CLASSIFY_GROUP), 1);
    pass_dispatch(context, sum, &bindings, groups_for(blocks, CULL_GROUP), 1);
    constants.sum_tier = 1;
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    pass_dispatch(context, sum, &bindings, groups_for(tops, CULL_GROUP), 1);
    pass_dispatch(context, compact, &bindings, groups_for(constants.word_count, CULL_GROUP), 1);
    return (Picked){.instances = bindings.writable[WRITABLE_DRAWN],
                    .arguments = bindings.writable[WRITABLE_ARGUMENTS]};
}

static void draw_round(Culler *culler, MeshPass *pass, const Round *round)
{
    const Batch *batch = round->item->batch;
    const Picked picked = pick_instances(culler, pass, round);
    PipelineRequest pipeline = mesh_pass_pipeline(pass, batch);
    if (round->depth_only) {
        /* The vertex shader stays the same, so the second phase meets exactly this depth. */
        const bool discards = batch->material->values.alpha_mode == ALPHA_MASK;
        pipeline.kind = discards ? PIPELINE_COLOR : PIPELINE_DEPTH_ONLY;
        pipeline.state.blend = GPU_BLEND_KEEP;
    }
    GpuDraw draw = mesh_pass_prepare(pass, batch, &pipeline);
    draw.instances = (GpuSlice){.buffer = picked.instances,
                                .size = batch->instance_count * sizeof(struct Instance)};
    draw.arguments = picked.arguments;
    draw.count = batch->mesh->level_count;
    mesh_pass_draw(pass, &draw);
}

static void draw_whole_batch(MeshPass *pass, const Batch *batch)
{
    const PipelineRequest pipeline = mesh_pass_pipeline(pass, batch);
    const GpuDraw draw = mesh_pass_prepare(pass, batch, &pipeline);
    mesh_pass_draw(pass, &draw);
    if (pass->purpose == MESHES_FOR_PICTURE) {
        pass->context->counts->drawn += batch->instance_count;
    }
}

void cull_draw_item(Culler *culler, MeshPass *pass, const DrawItem *item)
{
    if (batch_is_large(item->batch)) {
        draw_round(culler, pass, &(Round){.item = item, .phase = PHASE_ALL});
    } else {
        draw_whole_batch(pass, item->batch);
    }
}

static bool is_worth_occlusion(const MeshPass *pass, const Batch *batch)
{
    if (pass->purpose != MESHES_FOR_PICTURE || !batch_is_large(batch) ||
        !can_test_frustum(pass, batch)) {
        return false;
    }
    const bool writes_depth = mesh_pass_pipeline(pass, batch).state.depth == GPU_DEPTH_WRITE;
    const bool is_solid =
        writes_depth && batch_shows_faces(batch, pass->context->frame->style.wireframe);
    const uint64_t triangles =
        (uint64_t)batch->instance_count * batch->mesh->levels[0].index_count / 3;
    return is_solid && batch->instance_count >= INSTANCES_WORTH_A_PYRAMID &&
           triangles >= TRIANGLES_WORTH_A_PYRAMID;
}

/* Whatever a history holds is safe: it only decides which phase draws what. A new one guesses that
 * the first instances show, which in a grid are the nearest, so even a first frame hides some. */
static GpuResource *find_history(const PassContext *context, FrameResource *kept,
                                 const Batch *batch)
{
    enum { ONE_GUESSED_IN = 8 };
    const uint32_t word_count = groups_for(batch->instance_count, CULL_WORD_BITS);
    if (pass_must_make(context, kept, word_count)) {
        const GpuBufferDesc desc = {.label = "visibility history",
                                    .size = word_count * sizeof(uint32_t),
                                    .format = GPU_R32U,
                                    .writable = true};
        uint32_t *words = NEW(uint32_t, word_count);
        for (uint32_t i = 0; i < word_count / ONE_GUESSED_IN; i++) {
            words[i] = UINT32_MAX;
        }
        kept->resource = gpu_buffer_create(context->gpu, &desc);
        gpu_upload(context->gpu, kept->resource, 0, words, desc.size);
        free(words);
    }
    return kept->resource;
}

static void draw_with_occlusion(Culler *culler, MeshPass *pass, const DrawItem *item,
                                FrameResource *kept_history)
{
    const PassContext *context = pass->context;
    const Batch *batch = item->batch;
    GpuResource *history = find_history(context, kept_history, batch);

    const Round first = {.item = item,
                         .phase = PHASE_REMEMBERED,
                         .depth_only = !batch->disjoint,
                         .history = history};
    draw_round(culler, pass, &first);

    const Pyramid pyramid = pyramid_build(&culler->pyramid, context, pass->target.depth,
                                          pass->state.samples, pyramid_taps(context) / 2);
    const Round second = {.item = item,
                          .phase = first.depth_only ? PHASE_UNHIDDEN : PHASE_REVEALED,
                          .history = history,
                          .pyramid = &pyramid};
    draw_round(culler, pass, &second);
}

void cull_draw_list(Culler *culler, MeshPass *pass, const DrawList *list)
{
    size_t histories_used = 0;
    for (size_t i = 0; i < list->count; i++) {
        const DrawItem *item = &list->items[i];
        if (histories_used < MAX_OCCLUDING_BATCHES && is_worth_occlusion(pass, item->batch)) {
            draw_with_occlusion(culler, pass, item, &culler->histories[histories_used]);
            histories_used++;
        } else {
            cull_draw_item(culler, pass, item);
        }
    }
}
