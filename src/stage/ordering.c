/* Puts the batches in drawing order.
 *
 * Where two surfaces are at exactly the same depth, the later one shows. That is the one whose
 * material was first used later, unless keeping to that would take too many draw calls. Even then
 * cards, such as decals and sprites, keep their order, after all the rest. */
#include "stage/staging.h"

#include <stdlib.h>

enum { MOST_CALLS_IN_WRITTEN_ORDER = 256 };

/* The first pair that differs decides. */
static int compare_keys(const uint32_t *a, const uint32_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return a[i] < b[i] ? -1 : 1;
        }
    }
    return 0;
}

/* Large batches follow the small ones, which may then hide them. */
static int compare_as_written(const void *left, const void *right)
{
    const Batch *a = left;
    const Batch *b = right;
    const uint32_t a_keys[] = {material_queue(a->material), batch_is_large(a), a->material->index,
                               a->first_instance};
    const uint32_t b_keys[] = {material_queue(b->material), batch_is_large(b), b->material->index,
                               b->first_instance};
    return compare_keys(a_keys, b_keys, COUNT_OF(a_keys));
}

static int compare_for_fewest_calls(const void *left, const void *right)
{
    const Batch *a = left;
    const Batch *b = right;
    if (mesh_is_card(a->mesh) || mesh_is_card(b->mesh)) {
        const uint32_t a_keys[] = {mesh_is_card(a->mesh), a->first_instance};
        const uint32_t b_keys[] = {mesh_is_card(b->mesh), b->first_instance};
        return compare_keys(a_keys, b_keys, COUNT_OF(a_keys));
    }
    const CallKey a_call = batch_call_key(a);
    const CallKey b_call = batch_call_key(b);
    const int by_call = compare_keys(a_call.words, b_call.words, COUNT_OF(a_call.words));
    const uint32_t a_rest[] = {a->pooled.first_index, a->first_instance};
    const uint32_t b_rest[] = {b->pooled.first_index, b->first_instance};
    return by_call != 0 ? by_call : compare_keys(a_rest, b_rest, COUNT_OF(a_rest));
}

static void number_instances(Stage *stage)
{
    stage->instance_count = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        batch->first_instance = stage->instance_count;
        stage->instance_count += batch->instance_count;
    }
}

static void sort_batches(Stage *stage, Batch *first, size_t count,
                         int (*compare)(const void *, const void *))
{
    if (count) {
        qsort(first, count, sizeof *first, compare);
    }
    number_instances(stage);
}

/* What ignores depth shows in its order wherever it overlaps, so it is never gathered. */
static void gather_if_scattered(Stage *stage, DrawQueue queue)
{
    Batch *first = NULL;
    size_t count = 0;
    size_t calls = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        if (material_queue(batch->material) == queue) {
            calls += first && batches_share_call(batch - 1, batch) ? 0 : 1;
            first = first ? first : batch;
            count++;
        }
    }
    if (calls > MOST_CALLS_IN_WRITTEN_ORDER) {
        sort_batches(stage, first, count, compare_for_fewest_calls);
    }
}

static uint64_t hash_layout(const Stage *stage)
{
    uint64_t key = 0;
    for (uint32_t i = 0; i < stage->batches.count; i++) {
        const InstanceRange *range = stage->batches.items[i].first_range;
        for (; range; range = range->next) {
            const uint32_t facts[] = {i, range->first_entity, range->entity_count,
                                      range->first_part, range->part_count};
            key = HASH_VALUE(key, facts);
        }
    }
    return key;
}

void stage_order_batches(Stage *stage)
{
    number_instances(stage); /* So that ties keep the written order. */
    sort_batches(stage, stage->batches.items, stage->batches.count, compare_as_written);
    stage_pool_meshes(stage);
    stage_find_families(stage);
    gather_if_scattered(stage, QUEUE_OPAQUE);
    gather_if_scattered(stage, QUEUE_SORTED);
    stage->layout_key = hash_layout(stage);
}
