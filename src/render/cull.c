/* Draws a large batch through GPU culling and ExecuteIndirect.
 *
 * Occlusion has two phases: draw what was visible last time, build a depth pyramid, then draw what
 * else it does not hide. That changes the order of instances, which could decide a tie in depth. So
 * unless they cannot touch, the first phase writes depth alone and the second draws them all. */
#include "render/passes.h"

typedef enum Phase { PHASE_ALL, PHASE_REMEMBERED, PHASE_REVEALED, PHASE_UNHIDDEN } Phase;

enum { WORD = 32, FAN = 64, GROUP = 64, CLASSIFY_GROUP = 512, TRIANGLES_WORTH_A_PYRAMID = 200000 };

static uint32_t groups(uint32_t count, uint32_t size)
{
    return (count + size - 1) / size;
}

static void build_pyramid(Renderer *renderer, CullConstants *cull)
{
    const View *view = &renderer->view;
    typedef struct Level {
        uint32_t spare[4], source_size[2], size[2], source_start, start, samples;
    } Level;
    Level levels[MAX_PYRAMID_LEVELS] = {
        {.size = {view->width, view->height}, .samples = renderer->state.samples}};
    uint32_t count = 1;
    for (; MAX(levels[count - 1].size[0], levels[count - 1].size[1]) > cull->pyramid_taps / 2;
         count++) {
        const Level *above = &levels[count - 1];
        levels[count] = (Level){{0},
                                {above->size[0], above->size[1]},
                                {groups(above->size[0], 2), groups(above->size[1], 2)},
                                above->start,
                                above->start + above->size[0] * above->size[1],
                                1};
    }
    GpuBindings bindings = {.resources[SLOT_INPUT] = renderer->target.depth};
    bindings.writable[0] = keep_buffer(renderer, KEPT_PYRAMID, "depth pyramid", GPU_R32F,
                                       ((uint64_t)levels[count - 1].start + 256) * sizeof(float));
    for (uint32_t i = 0; i < count; i++) {
        cull->pyramid_levels[i][0] = levels[i].size[0];
        cull->pyramid_levels[i][1] = levels[i].start;
        bindings.constants[CONSTANTS_PASS] =
            gpu_transient(renderer->gpu, &levels[i], sizeof(Level));
        const Variant variant = {i ? PROGRAM_PYRAMID_REDUCE : PROGRAM_PYRAMID_BASE,
                                 renderer->state.samples > 1 ? FEATURE_MSAA : 0, NULL};
        run_compute(renderer, variant, &bindings, groups(levels[i].size[0], 8),
                    groups(levels[i].size[1], 8));
    }
}

/* Copies that cannot touch are drawn from the nearer end, so that fewer pixels are shaded twice. */
static bool starts_far_away(const Renderer *renderer, const View *view, const Batch *batch)
{
    const Scene *scene = &renderer->stage->scene;
    const InstanceRange *run = batch->first_range;
    const uint32_t *sides = entity_placement(scene, run->first_entity)->copies->grid.count;
    const uint32_t layer = sides[2] > 1 ? sides[0] * sides[1] : sides[1] > 1 ? sides[0] : 1;
    const Vec3 first =
        glms_vec3(entity_transform(scene, run->first_entity, &renderer->shot.moment).col[3]);
    const Vec3 next =
        glms_vec3(entity_transform(scene, run->first_entity + MIN(layer, run->entity_count - 1),
                                   &renderer->shot.moment)
                      .col[3]);
    return glms_vec3_dot(glms_vec3_sub(next, first), view->forward) < 0;
}

static CullConstants describe(const Renderer *renderer, const MeshPass *pass, const Batch *batch)
{
    const View *view = pass->view;
    const Mesh *mesh = batch->mesh;
    const Box box = box_grow(mesh->bounds, look_displacement(batch->material));
    const uint32_t words = groups(batch->instance_count, WORD);
    CullConstants cull = {
        .box_center = box_sphere(box).center,
        .first_instance = batch->first_instance,
        .box_half = glms_vec3_scale(glms_vec3_sub(box.high, box.low), 0.5F),
        .instance_count = batch->instance_count,
        .reversed = batch->disjoint && starts_far_away(renderer, view, batch),
        .tests_frustum =
            renderer->stage->scene.file.render.culling && !batch->material->deform.file,
        /* Vertices snap to 1/256 of a pixel; the margin is well past that and float rounding. */
        .edge_margin = renderer->state.samples > 1 ? 0.5F : 0.03F,
        .count_starts = {0, words, words + groups(words, FAN)},
        .word_count = words,
        .pyramid_taps = gpu_adapter(renderer->gpu)->software ? 8 : 32};
    /* Toward the picture's corners, perspective stretches an error. */
    const float spread = view->orthographic ? 1
                                            : sqrtf(1 + view->half_width * view->half_width +
                                                    view->half_height * view->half_height);
    for (uint32_t i = 0; i < MAX_LEVELS; i++) {
        cull.level_errors[i] =
            i < mesh->level_count
                ? mesh->levels[i].error * spread * (float)view->height / (2 * view->half_height)
                : INFINITY;
        cull.level_firsts[i] = mesh->levels[i].first_index;
        cull.level_counts[i] = mesh->levels[i].index_count;
    }
    return cull;
}

static void cull_and_draw(Renderer *renderer, MeshPass *pass, const Batch *batch,
                          CullConstants cull, GpuResource *history, bool depth_only)
{
    const uint64_t words = groups(renderer->largest_batch, WORD);
    GpuBindings bindings = pass->bindings;
    bindings.resources[SLOT_INPUT] = renderer->instances;
    bindings.resources[SLOT_SECOND_INPUT] =
        cull.phase >= PHASE_REVEALED ? renderer->kept[KEPT_PYRAMID].resource : renderer->parts;
    bindings.writable[0] =
        keep_buffer(renderer, KEPT_WORDS, "cull words", GPU_R32U, words * 3 * sizeof(uint32_t));
    bindings.writable[1] = keep_buffer(renderer, KEPT_COUNTS, "cull counts", GPU_R32U,
                                       (words + words / 32 + 4) * MAX_LEVELS * sizeof(uint32_t));
    bindings.writable[2] = history ? history : bindings.writable[0];
    bindings.writable[3] = keep_buffer(renderer, KEPT_DRAWN, "drawn instances", GPU_R32U,
                                       (uint64_t)renderer->largest_batch * sizeof(Instance));
    bindings.writable[4] = keep_buffer(renderer, KEPT_ARGUMENTS, "draw arguments", GPU_R32U,
                                       sizeof(uint32_t[MAX_LEVELS][5]));
    bindings.writable[5] = renderer->kept[KEPT_TALLY].resource;
    cull.tallies &= !depth_only;
    const GpuSlice constants = bindings.constants[CONSTANTS_PASS] =
        gpu_transient(renderer->gpu, &cull, sizeof cull);
    run_compute(renderer,
                (Variant){PROGRAM_CULL_CLASSIFY, batch->needs_tree ? FEATURE_TREE : 0, NULL},
                &bindings, groups(cull.instance_count, CLASSIFY_GROUP), 1);
    run_compute(renderer, (Variant){.program = PROGRAM_CULL_SUM}, &bindings,
                groups(cull.word_count, FAN * GROUP), 1);
    cull.sum_tier = 1;
    bindings.constants[CONSTANTS_PASS] = gpu_transient(renderer->gpu, &cull, sizeof cull);
    run_compute(renderer, (Variant){.program = PROGRAM_CULL_SUM}, &bindings,
                groups(cull.word_count, FAN * FAN * GROUP), 1);
    bindings.constants[CONSTANTS_PASS] = constants;
    run_compute(renderer, (Variant){.program = PROGRAM_CULL_COMPACT}, &bindings,
                groups(cull.word_count, GROUP), 1);

    PipelineRequest request = mesh_request(renderer->stage, pass, batch);
    if (depth_only) { /* The same vertex shader, so the second phase meets exactly this depth. */
        request.state.blend = GPU_BLEND_KEEP;
        request.no_pixel = batch->material->values.alpha_mode != ALPHA_MASK;
    }
    GpuDraw draw = mesh_draw(renderer, pass, batch, &request);
    draw.instances =
        (GpuSlice){bindings.writable[3], 0, (uint64_t)batch->instance_count * sizeof(Instance), 0};
    draw.arguments = bindings.writable[4];
    draw.count = batch->mesh->level_count;
    gpu_draw(renderer->gpu, &draw);
}

void draw_large_batch(Renderer *renderer, MeshPass *pass, const Batch *batch, uint32_t *occluders)
{
    CullConstants cull = describe(renderer, pass, batch);
    cull.tallies = occluders != NULL;
    const GpuState state = mesh_request(renderer->stage, pass, batch).state;
    const bool worth_it =
        batch->instance_count >= 256 &&
        (uint64_t)batch->instance_count * cull.level_counts[0] / 3 >= TRIANGLES_WORTH_A_PYRAMID;
    if (!occluders || *occluders == MAX_OCCLUDING_BATCHES || !worth_it || !cull.tests_frustum ||
        state.lines || state.wireframe || state.depth != GPU_DEPTH_WRITE) {
        cull_and_draw(renderer, pass, batch, cull, NULL, false);
        return;
    }
    /* Whatever a new history buffer holds is safe: it only decides which phase draws what. */
    GpuResource *history =
        keep_buffer(renderer, KEPT_HISTORY + (*occluders)++, "visibility history", GPU_R32U,
                    (uint64_t)cull.word_count * sizeof(uint32_t));
    cull.phase = PHASE_REMEMBERED;
    cull_and_draw(renderer, pass, batch, cull, history, !batch->disjoint);
    build_pyramid(renderer, &cull);
    cull.phase = batch->disjoint ? PHASE_REVEALED : PHASE_UNHIDDEN;
    cull_and_draw(renderer, pass, batch, cull, history, false);
}
