/* Gives heavy batches their levels of detail, and puts all batches in drawing order. */
#include "stage/staging.h"

#include <stdlib.h>

/* Making levels takes time at load, which a batch must be heavy enough to win back. */
enum { FEWEST_TRIANGLES_TO_SIMPLIFY = 64, TRIANGLES_WORTH_LEVELS = 500000 };

/* Whether a simpler mesh would look wrong, however small it is on the screen. */
static bool needs_every_vertex(const Batch *batch, const RenderSettings *render)
{
    const GpuMaterial *material = batch->material;
    const bool shows_edges = !batch_shows_faces(batch, render->wireframe);
    const bool moves_vertices = material->deform.file || material_displacement(material) > 0;
    return shows_edges || moves_vertices || batch->mesh->colored || material_is_sorted(material);
}

static bool is_worth_levels(const Batch *batch, const RenderSettings *render)
{
    if (!render->lod || needs_every_vertex(batch, render)) {
        return false;
    }
    const uint64_t triangles = batch->mesh->indices.count / 3;
    return triangles >= FEWEST_TRIANGLES_TO_SIMPLIFY &&
           triangles * batch->instance_count >= TRIANGLES_WORTH_LEVELS;
}

static int compare_batches(const void *left, const void *right)
{
    const Batch *a = left;
    const Batch *b = right;
    /* What ignores depth is drawn over all the rest. */
    if (a->material->values.depth_test != b->material->values.depth_test) {
        return a->material->values.depth_test ? -1 : 1;
    }
    /* Large batches follow the small ones, which may then hide them. */
    if (batch_is_large(a) != batch_is_large(b)) {
        return batch_is_large(a) ? 1 : -1;
    }
    if (a->material->index != b->material->index) {
        return a->material->index < b->material->index ? -1 : 1;
    }
    if (a->first_instance != b->first_instance) {
        return a->first_instance < b->first_instance ? -1 : 1;
    }
    return 0;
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

static uint64_t hash_layout(const Stage *stage)
{
    uint64_t key = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const InstanceRange *range = stage->batches.items[i].first_range;
        for (; range; range = range->next) {
            const uint32_t facts[] = {range->first_entity, range->entity_count, range->first_part,
                                      range->part_count};
            key = HASH_VALUE(key, facts);
        }
    }
    return key;
}

void staging_order_batches(Staging *staging)
{
    Stage *stage = staging->stage;
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        if (is_worth_levels(batch, &stage->scene.file.render)) {
            batch->mesh = staging_levels(staging, batch->mesh, batch->def);
        }
    }
    number_instances(stage); /* So that ties keep the written order. */
    if (stage->batches.count) {
        qsort(stage->batches.items, stage->batches.count, sizeof(Batch), compare_batches);
    }
    number_instances(stage);
    stage->layout_key = hash_layout(stage);
}
