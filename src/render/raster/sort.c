#include "render/raster/sort.h"

#include "shared/sort.h"

static GpuResource *send_pieces(SortPass *sort, const PassContext *context)
{
    const BlendedList *list = &context->frame->blended;
    const size_t size = list->pieces.count * sizeof(CrowdPiece);
    GpuResource *buffer = pass_scratch(context, &sort->pieces, "crowd pieces", GPU_R32F, size);
    gpu_upload(context->gpu, buffer, 0, list->pieces.items, size);
    return buffer;
}

/* What was just written is read next. */
static void swap_items(GpuBindings *bindings)
{
    GpuResource *written = bindings->writable[WRITABLE_SORTED];
    bindings->writable[WRITABLE_SORTED] = bindings->resources[SLOT_SECOND_INPUT];
    bindings->resources[SLOT_SECOND_INPUT] = written;
}

Listing sort_crowd(SortPass *sort, Culler *culler, const MeshPass *pass, uint32_t extra_draws)
{
    const PassContext *context = pass->context;
    const Group *crowd = context->frame->blended.crowd;
    const uint32_t count = crowd->instance_count;
    const uint32_t groups = groups_for(count, SORT_GROUP);
    const uint64_t items_size = sizeof(uint32_t[SORT_ITEM_WORDS]) * count;
    const uint32_t piece_count = (uint32_t)context->frame->blended.pieces.count;
    struct SortConstants constants = {.first_instance = crowd->batches->first_instance,
                                      .instance_count = count,
                                      .first_command = crowd->first_command,
                                      .piece_count = piece_count,
                                      .culls = context->frame->culls,
                                      .extra_draws = extra_draws};

    GpuBindings bindings = pass->bindings;
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    bindings.writable[WRITABLE_SORTED] =
        pass_scratch(context, &sort->items[0], "sorted items", GPU_R32U, items_size);
    bindings.resources[SLOT_SECOND_INPUT] =
        pass_scratch(context, &sort->items[1], "sorted items", GPU_R32U, items_size);
    bindings.resources[SLOT_THIRD_INPUT] = send_pieces(sort, context);
    const Listing listing = cull_bind_listing(culler, context, count, piece_count, &bindings);
    const Partition partition =
        partition_begin(&culler->partition, context, count, PARTITION_DIGITS, &bindings);

    const Variant keys = {.program = PROGRAM_SORT_KEYS,
                          .features = crowd->batches->needs_tree ? FEATURE_TREE : 0};
    pass_dispatch(context, keys, &bindings, groups, 1);
    swap_items(&bindings);
    for (; constants.shift < SORT_KEY_BITS; constants.shift += PARTITION_DIGIT_BITS) {
        bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
        pass_dispatch(context, (Variant){.program = PROGRAM_SORT_DIGITS}, &bindings,
                      partition.mark_groups, 1);
        partition_count(&partition, context, &bindings);
        pass_dispatch(context, (Variant){.program = PROGRAM_SORT_MOVE}, &bindings, groups, 1);
        swap_items(&bindings);
    }
    pass_dispatch(context, (Variant){.program = PROGRAM_SORT_GATHER}, &bindings, groups, 1);
    pass_dispatch(context, (Variant){.program = PROGRAM_SORT_COMMANDS}, &bindings,
                  groups_for(piece_count, SORT_GROUP), 1);
    return listing;
}
