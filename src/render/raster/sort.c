#include "render/raster/sort.h"

static GpuResource *send_pieces(SortPass *sort, const PassContext *context)
{
    const BlendedList *list = &context->frame->blended;
    const size_t size = list->pieces.count * sizeof(struct CrowdPiece);
    return pass_send(context, &sort->pieces, "crowd pieces", GPU_RGBA32U, list->pieces.items, size);
}

/* What was just written is read next. */
static void swap_items(GpuBindings *bindings)
{
    GpuResource *written = bindings->writable[WRITABLE_SORTED];
    bindings->writable[WRITABLE_SORTED] = bindings->resources[SLOT_SECOND_INPUT];
    bindings->resources[SLOT_SECOND_INPUT] = written;
}

typedef struct Sorting {
    const PassContext *context;
    struct SortConstants constants;
    GpuBindings bindings;
    Partition partition;
} Sorting;

static void run(Sorting *sorting, Variant variant, uint32_t groups)
{
    sorting->bindings.constants[CONSTANTS_PASS] =
        PASS_CONSTANTS(sorting->context, sorting->constants);
    pass_dispatch(sorting->context, variant, &sorting->bindings, groups, 1);
}

/* No key is above `greatest_key`. */
static void sort_by(Sorting *sorting, uint32_t key_kind, uint32_t greatest_key)
{
    struct SortConstants *constants = &sorting->constants;
    const uint32_t groups = groups_for(constants->instance_count, SORT_GROUP);
    const uint32_t placing =
        batch_placing_features(sorting->context->frame->blended.crowd->batches);
    constants->key_kind = key_kind;
    run(sorting, (Variant){.program = PROGRAM_SORT_KEYS, .features = placing}, groups);
    swap_items(&sorting->bindings);
    constants->has_items = true;

    constants->shift = 0;
    for (uint32_t left = greatest_key; left > 0; left >>= PARTITION_DIGIT_BITS) {
        run(sorting, (Variant){.program = PROGRAM_SORT_DIGITS}, sorting->partition.mark_groups);
        partition_count(&sorting->partition, sorting->context, &sorting->bindings);
        run(sorting, (Variant){.program = PROGRAM_SORT_MOVE}, groups);
        swap_items(&sorting->bindings);
        constants->shift += PARTITION_DIGIT_BITS;
    }
}

Listing sort_crowd(SortPass *sort, Culler *culler, const MeshPass *pass, uint32_t extra_draws)
{
    const PassContext *context = pass->context;
    const FrameData *frame = context->frame;
    const Group *crowd = frame->blended.crowd;
    const uint32_t count = crowd->instance_count;
    const uint32_t piece_count = (uint32_t)frame->blended.pieces.count;
    Sorting sorting = {.context = context,
                       .constants = {.first_instance = crowd->batches->first_instance,
                                     .instance_count = count,
                                     .first_command = crowd->first_command,
                                     .piece_count = piece_count,
                                     .culls = frame->culls,
                                     .extra_draws = extra_draws},
                       .bindings = mesh_pass_culling_bindings(pass)};
    GpuBindings *bindings = &sorting.bindings;
    const uint64_t items_size = sizeof(uint32_t[SORT_ITEM_WORDS]) * count;
    bindings->writable[WRITABLE_SORTED] =
        pass_scratch(context, &sort->items[0], "sorted items", GPU_R32U, items_size);
    bindings->resources[SLOT_SECOND_INPUT] =
        pass_scratch(context, &sort->items[1], "sorted items", GPU_R32U, items_size);
    bindings->resources[SLOT_THIRD_INPUT] = send_pieces(sort, context);
    const Listing listing = cull_bind_listing(culler, context, count, piece_count, bindings);
    sorting.partition =
        partition_begin(&culler->partition, context, count, PARTITION_DIGITS, bindings);

    if (!frame->scenery->crowd_is_in_order) {
        sort_by(&sorting, KEYS_OF_ENTITY, frame->scenery->entities->count);
    }
    sort_by(&sorting, KEYS_OF_DEPTH, UINT32_MAX);
    run(&sorting, (Variant){.program = PROGRAM_SORT_GATHER}, groups_for(count, SORT_GROUP));
    run(&sorting, (Variant){.program = PROGRAM_SORT_COMMANDS}, groups_for(piece_count, SORT_GROUP));
    return listing;
}
