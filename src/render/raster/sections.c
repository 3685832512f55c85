#include "render/raster/sections.h"

enum {
    /* A pyramid costs more than it can save for a section with less than either of these. */
    INSTANCES_WORTH_A_PYRAMID = 256,
    TRIANGLES_WORTH_A_PYRAMID = 200000,
    /* A shadow's is larger than the picture's, and there are many. It also needs a triangle for so
     * many texels. */
    TEXELS_FOR_A_TRIANGLE = 8,
    /* Among many lights, depth goes first so that each pixel is lit once; but only for a
     * section with so many pixels for each triangle, since those are then drawn twice. */
    PIXELS_FOR_A_TRIANGLE = 4,
};

/* The items of a list that are in one section, and where they are drawn. */
typedef struct Stretch {
    Culler *culler;
    MeshPass *pass;
    Occlusion *occlusion; /* Or null. */
    const DrawList *list;
    const Section *section;
    size_t first, end;
} Stretch;

/* Moves on to the next section, starting from a zeroed one. Returns false after the last. */
static bool advance(Stretch *stretch)
{
    const DrawList *list = stretch->list;
    stretch->first = stretch->end;
    if (stretch->first == list->count) {
        return false;
    }
    const uint32_t index = list->items[stretch->first].group->section;
    stretch->section = &stretch->pass->context->frame->scenery->sections[index];
    while (stretch->end < list->count && list->items[stretch->end].group->section == index) {
        stretch->end++;
    }
    return true;
}

static uint32_t account_of(MeshPurpose purpose)
{
    switch (purpose) {
    case MESHES_FOR_PICTURE:
        return TALLY_PICTURE;
    case MESHES_FOR_EARLY_DEPTH:
    case MESHES_FOR_PATCHES:
        return TALLY_DEPTH;
    case MESHES_FOR_SHADOW:
    case MESHES_FOR_BACKS:
        return TALLY_SHADOWS;
    default:
        return TALLY_UNCOUNTED;
    }
}

static void draw_group(const Stretch *stretch, const Group *group, const Listing *listing)
{
    MeshPass *pass = stretch->pass;
    const PipelineRequest pipeline = mesh_pass_group_pipeline(pass, group);
    GpuDraw draw = mesh_pass_prepare(pass, group->batches, &pipeline);
    if (stretch->section->is_picked) {
        draw.instances = listing->instances;
        draw.arguments = listing->arguments;
        draw.first = group->first_command - stretch->section->first_command;
        draw.count = group->command_count;
    } else if (pass->purpose == MESHES_FOR_PICTURE) {
        pass->context->counts->drawn += group->instance_count;
    }
    mesh_pass_draw(pass, group->batches, &draw);
}

/* Fills in what the stretch knows of the round. One group may hold batches that cast shadows and
 * others that do not, so only the GPU can tell those apart. */
static Listing pick(const Stretch *stretch, Round round)
{
    round.section = stretch->section;
    round.from_far_end = stretch->list->items[stretch->first].from_far_end;
    round.history = round.phase == PHASE_ALL ? NULL : &stretch->occlusion->history;
    if (purpose_is_casting(stretch->pass->purpose)) {
        round.needed_flags = BATCH_CASTS_SHADOWS;
    }
    return cull_pick(stretch->culler, stretch->pass, &round);
}

static void draw_round(const Stretch *stretch, Round round)
{
    round.account = account_of(stretch->pass->purpose);
    const Listing listing = stretch->section->is_picked ? pick(stretch, round) : (Listing){0};
    const Scenery *scenery = stretch->pass->context->frame->scenery;
    for (size_t i = stretch->first; i < stretch->end; i++) {
        const Group *group = stretch->list->items[i].group;
        const struct BatchRow *row =
            &scenery->tables.batches.items[group->batches - scenery->batches];
        if ((row->flags & round.needed_flags) == round.needed_flags) {
            draw_group(stretch, group, &listing);
        }
    }
}

void sections_draw(Culler *culler, MeshPass *pass, const DrawList *list)
{
    Stretch stretch = {.culler = culler, .pass = pass, .list = list};
    while (advance(&stretch)) {
        draw_round(&stretch, (Round){.phase = PHASE_ALL});
    }
}

static Pyramid build_pyramid(const Stretch *stretch)
{
    const MeshPass *pass = stretch->pass;
    const PyramidDesc desc = {.depth = pass->target.depth,
                              .samples = pass->state.samples,
                              .area = mesh_pass_area(pass),
                              .top_side = cull_pyramid_taps(pass->context) / 2};
    return pyramid_build(&stretch->culler->pyramid, pass->context, &desc);
}

static bool is_heavy(const Stretch *stretch)
{
    const FrameData *frame = stretch->pass->context->frame;
    const Section *section = stretch->section;
    const View *view = &stretch->pass->view->view;
    const uint64_t texels = (uint64_t)view->width * view->height;
    if (stretch->pass->purpose == MESHES_FOR_SHADOW &&
        section->likely_triangle_count < texels / TEXELS_FOR_A_TRIANGLE) {
        return false;
    }
    return frame->culls && !frame->style.wireframe && section->is_picked &&
           section->instance_count >= INSTANCES_WORTH_A_PYRAMID &&
           section->triangle_count >= TRIANGLES_WORTH_A_PYRAMID;
}

static bool tests_occlusion(const Stretch *stretch)
{
    return is_heavy(stretch) && !stretch->occlusion->is_useless;
}

static bool order_can_show(const Stretch *stretch)
{
    return !purpose_has_own_depth(stretch->pass->purpose) && !stretch->section->is_disjoint;
}

static bool is_worth_lighting_once(const Stretch *stretch)
{
    const FrameData *frame = stretch->pass->context->frame;
    const View *view = &stretch->pass->view->view;
    const uint64_t most_triangles = (uint64_t)view->width * view->height / PIXELS_FOR_A_TRIANGLE;
    return frame->culls && (frame->style.lighting_features & FEATURE_LIGHT_LIST) &&
           stretch->section->likely_triangle_count <= most_triangles;
}

static bool takes_early_depth(const Stretch *stretch)
{
    if (purpose_has_own_depth(stretch->pass->purpose)) {
        return false;
    }
    return is_worth_lighting_once(stretch) || (tests_occlusion(stretch) && order_can_show(stretch));
}

/* A surface with holes has to be shaded to find them, which only occlusion can pay for. */
static void draw_early_depth(Stretch stretch)
{
    MeshPass depth_pass = *stretch.pass;
    depth_pass.purpose = MESHES_FOR_EARLY_DEPTH;
    const Round occluders = {.phase = PHASE_REMEMBERED, .needed_flags = BATCH_SHOWS_FACES};
    const Round solids = {.phase = PHASE_ALL, .needed_flags = BATCH_IS_SOLID};
    while (advance(&stretch)) {
        if (takes_early_depth(&stretch)) {
            Stretch of_depth = stretch;
            of_depth.pass = &depth_pass;
            draw_round(&of_depth, tests_occlusion(&stretch) ? occluders : solids);
        }
    }
}

static void draw_section(const Stretch *stretch)
{
    if (!tests_occlusion(stretch)) {
        draw_round(stretch, (Round){.phase = PHASE_ALL});
        return;
    }
    const bool has_depth = takes_early_depth(stretch);
    if (!has_depth) {
        draw_round(stretch, (Round){.phase = PHASE_REMEMBERED});
    }
    const Pyramid pyramid = build_pyramid(stretch);
    draw_round(stretch,
               (Round){.phase = has_depth ? PHASE_UNHIDDEN : PHASE_REVEALED, .pyramid = &pyramid});
}

/* Counts what the finished depth hides of each heavy section. */
static void survey(Stretch stretch)
{
    const PassContext *context = stretch.pass->context;
    GpuResource *tally = NULL;
    Pyramid pyramid = {0};
    while (advance(&stretch)) {
        if (!is_heavy(&stretch)) {
            continue;
        }
        if (!tally) {
            tally = occlusion_begin_survey(stretch.occlusion, context);
            pyramid = build_pyramid(&stretch);
        }
        const uint32_t unhidden = order_can_show(&stretch) ? SURVEY_DRAWN_TWICE : SURVEY_DRAWN_ONCE;
        pick(&stretch, (Round){.phase = PHASE_ALL, .survey = tally, .account = SURVEY_IN_VIEW});
        pick(&stretch, (Round){.phase = PHASE_UNHIDDEN,
                               .survey = tally,
                               .account = unhidden,
                               .pyramid = &pyramid});
    }
    if (tally) {
        occlusion_end_survey(stretch.occlusion, context);
    }
}

void sections_draw_occluded(Culler *culler, MeshPass *pass, const DrawList *list,
                            Occlusion *occlusion)
{
    const Stretch start = {.culler = culler, .pass = pass, .occlusion = occlusion, .list = list};
    const bool surveys = occlusion_begin(occlusion, pass);
    draw_early_depth(start);
    Stretch stretch = start;
    while (advance(&stretch)) {
        draw_section(&stretch);
    }
    if (surveys) {
        survey(start);
    }
}
