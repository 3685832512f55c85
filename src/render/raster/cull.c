#include "render/raster/cull.h"

#include <assert.h>
#include <stdlib.h>

/* More taps fit a footprint more closely, which a software driver cannot afford. */
enum { PYRAMID_TAPS = 32, SOFTWARE_PYRAMID_TAPS = 8 };
static_assert(MAX_LEVELS <= PARTITION_DIGITS, "a level is one digit");

/* How far from a pixel's centre its samples may lie. Vertices snap to 1/256 of a pixel, and the
 * smaller margin is well past that and float rounding. */
#define MSAA_EDGE_MARGIN 0.5F
#define PLAIN_EDGE_MARGIN 0.03F

GpuResource *cull_begin_frame(Culler *culler, const PassContext *context)
{
    const bool picks = context->frame->scenery->tables.commands.count > 0;
    return picks ? tally_clear(&culler->tally, context) : NULL;
}

uint32_t cull_pyramid_taps(const PassContext *context)
{
    return gpu_adapter(context->gpu)->software ? SOFTWARE_PYRAMID_TAPS : PYRAMID_TAPS;
}

/* Each section starts at a word of its own. */
static uint32_t first_history_word(const Section *section)
{
    return section->first_instance / PARTITION_WORD_BITS + section->index;
}

/* Whatever a history holds is safe: it only decides which phase draws what. A new one guesses that
 * the first instances show, which in a grid are the nearest, so even a first frame hides some. */
static GpuResource *find_history(const PassContext *context, FrameResource *kept)
{
    enum { ONE_GUESSED_IN = 8 };
    const Scenery *scenery = context->frame->scenery;
    const Section *last = &scenery->sections[scenery->section_count - 1];
    const uint32_t word_count =
        first_history_word(last) + partition_word_count(last->instance_count);
    if (!pass_must_make(context, kept, word_count)) {
        return kept->resource;
    }
    uint32_t *words = NEW(uint32_t, word_count);
    for (const Section *section = scenery->sections; section <= last; section++) {
        const uint32_t guessed = partition_word_count(section->instance_count) / ONE_GUESSED_IN;
        memset(&words[first_history_word(section)], UINT8_MAX, guessed * sizeof *words);
    }
    const GpuBufferDesc desc = {.label = "visibility history",
                                .size = word_count * sizeof *words,
                                .format = GPU_R32U,
                                .writable = true};
    kept->resource = gpu_buffer_create(context->gpu, &desc);
    gpu_upload(context->gpu, kept->resource, 0, words, desc.size);
    free(words);
    return kept->resource;
}

static struct CullConstants describe_round(const MeshPass *pass, const Round *round)
{
    const FrameData *frame = pass->context->frame;
    const Section *section = round->section;
    struct CullConstants constants = {
        .region = pass->view->region,
        .first_instance = section->first_instance,
        .instance_count = section->instance_count,
        .first_command = section->first_command,
        .command_count = section->command_count,
        .first_history_word = first_history_word(section),
        .phase = round->phase,
        .reversed = round->from_far_end,
        .needed_flags = round->needed_flags,
        .account = round->account,
        .culls = frame->culls,
        .is_shadow = purpose_is_casting(pass->purpose),
        .allowed_error = frame->lod_error * view_smallest_pixel(&pass->view->view),
        .edge_margin = pass->state.samples > 1 ? MSAA_EDGE_MARGIN : PLAIN_EDGE_MARGIN,
        .pyramid_taps = cull_pyramid_taps(pass->context),
    };
    if (round->pyramid) {
        memcpy(constants.pyramid_levels, round->pyramid->levels, sizeof constants.pyramid_levels);
    }
    return constants;
}

Listing cull_bind_listing(Culler *culler, const PassContext *context, uint32_t instance_count,
                          uint32_t argument_count, GpuBindings *bindings)
{
    const uint64_t listed_size = sizeof(struct Instance) * instance_count;
    const uint64_t arguments_size = sizeof(uint32_t[DRAW_ARGUMENT_WORDS]) * argument_count;
    GpuResource *listed =
        pass_scratch(context, &culler->listed, "listed instances", GPU_R32U, listed_size);
    GpuResource *arguments =
        pass_scratch(context, &culler->arguments, "draw arguments", GPU_R32U, arguments_size);
    bindings->resources[SLOT_INPUT] = context->uploads->instances;
    bindings->resources[SLOT_COMMANDS] = context->uploads->commands;
    bindings->writable[WRITABLE_LISTED] = listed;
    bindings->writable[WRITABLE_ARGUMENTS] = arguments;
    bindings->writable[WRITABLE_TALLY] = culler->tally.resource;
    return (Listing){.instances = {.buffer = listed, .size = listed_size}, .arguments = arguments};
}

Listing cull_pick(Culler *culler, const MeshPass *pass, const Round *round)
{
    const PassContext *context = pass->context;
    const Section *section = round->section;
    const struct CullConstants constants = describe_round(pass, round);
    GpuBindings bindings = mesh_pass_culling_bindings(pass);
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    bindings.resources[SLOT_THIRD_INPUT] = context->uploads->level_errors;
    const Listing listing = cull_bind_listing(culler, context, section->instance_count,
                                              section->command_count, &bindings);
    const Partition partition = partition_begin(
        &culler->partition, context, section->instance_count, section->level_count, &bindings);
    if (round->survey) {
        bindings.writable[WRITABLE_TALLY] = round->survey;
    }
    /* A slot that this phase never reads must still hold a buffer of its type. */
    bindings.writable[WRITABLE_HISTORY] =
        round->history ? find_history(context, round->history) : listing.arguments;
    bindings.resources[SLOT_SECOND_INPUT] =
        round->pyramid ? round->pyramid->buffer : context->uploads->parts;

    const Variant classify = {.program = PROGRAM_CULL_CLASSIFY,
                              .features = section->placing_features};
    pass_dispatch(context, classify, &bindings, partition.mark_groups, 1);
    partition_count(&partition, context, &bindings);
    if (!round->survey) {
        pass_dispatch(context, (Variant){.program = PROGRAM_CULL_COMPACT}, &bindings,
                      groups_for(partition.constants.word_count, PARTITION_GROUP), 1);
    }
    pass_dispatch(context, (Variant){.program = PROGRAM_CULL_COMMANDS}, &bindings,
                  groups_for(section->command_count, CULL_COMMANDS_GROUP), 1);
    return listing;
}
