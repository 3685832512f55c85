/* Sorts what is blended or glass from the farthest to the nearest, and gives the glass its
 * backdrops. */
#include "frame/framing.h"

#include <stdlib.h>

typedef struct Sortable {
    uint32_t backdrop;
    float depth;
    uint32_t batch;
    struct Instance instance;
} Sortable;

typedef ARRAY(Sortable) Sortables;

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* Ties keep the written order, so that the picture does not depend on the sort. */
static int compare_sortables(const void *left, const void *right)
{
    const Sortable *a = left;
    const Sortable *b = right;
    if (a->backdrop != b->backdrop) {
        return compare_numbers(a->backdrop, b->backdrop);
    }
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    if (a->instance.entity != b->instance.entity) {
        return compare_numbers(a->instance.entity, b->instance.entity);
    }
    if (a->instance.part != b->instance.part) {
        return compare_numbers(a->instance.part, b->instance.part);
    }
    return compare_numbers(a->batch, b->batch);
}

/* Of the mesh's centre. For glass it is of the nearest that it may reach, so that whatever is
 * inside it comes first. */
static float depth_of(const View *view, const Batch *batch, Mat4 world_from_mesh)
{
    const Box bounds = batch->mesh->bounds;
    const Vec3 center = transform_point(world_from_mesh, box_sphere(bounds).center);
    float depth = glms_vec3_dot(glms_vec3_sub(center, view->eye), view->forward);
    for (int axis = 0; axis < 3 && material_is_glass(batch->material); axis++) {
        const float half_size = (bounds.high.raw[axis] - bounds.low.raw[axis]) / 2;
        depth -=
            half_size * fabsf(glms_vec3_dot(glms_vec3(world_from_mesh.col[axis]), view->forward));
    }
    return isnan(depth) ? 0 : depth; /* A NaN has no place in an order. */
}

static void add_range(Sortables *list, const Framing *framing, uint32_t batch,
                      const InstanceRange *range)
{
    const Stage *stage = framing->stage;
    const uint32_t entity_end = range->first_entity + range->entity_count;
    const uint32_t part_end = range->first_part + range->part_count;
    for (uint32_t entity = range->first_entity; entity < entity_end; entity++) {
        const Mat4 world = entity_transform(framing->scene, entity, framing->moment);
        for (uint32_t part = range->first_part; part < part_end; part++) {
            const Mat4 world_from_mesh =
                glms_mat4_mul(world, stage->parts.items[part].entity_from_mesh);
            const float depth =
                depth_of(&framing->camera->view, &stage->batches.items[batch], world_from_mesh);
            const Sortable sortable = {
                .depth = depth, .batch = batch, .instance = {.entity = entity, .part = part}};
            ARRAY_PUSH(*list, sortable);
        }
    }
}

/* The list is in order of depth. Where there would be too many backdrops, the farthest merge. */
static void assign_backdrops(const Framing *framing, const Sortables *list)
{
    const Stage *stage = framing->stage;
    Overlaps overlaps = {0};
    uint32_t most = 0;
    for (size_t i = 0; i < list->count; i++) {
        Sortable *item = &list->items[i];
        const Batch *batch = &stage->batches.items[item->batch];
        const Mat4 world = entity_transform(framing->scene, item->instance.entity, framing->moment);
        const Mat4 part = stage->parts.items[item->instance.part].entity_from_mesh;
        item->backdrop =
            overlaps_add(&overlaps, &framing->camera->view, batch->mesh->bounds,
                         glms_mat4_mul(world, part), material_is_glass(batch->material));
        most = MAX(most, item->backdrop);
    }
    const uint32_t excess = most - MIN(most, MOST_SORTED_BACKDROPS);
    for (size_t i = 0; i < list->count; i++) {
        Sortable *item = &list->items[i];
        if (item->backdrop != NO_BACKDROP) {
            item->backdrop = MAX(item->backdrop, excess + 1) - excess;
        }
    }
}

static Sortables sort_instances(const Framing *framing)
{
    Sortables list = {0};
    bool has_glass = false;
    for (uint32_t i = 0; i < framing->stage->batches.count; i++) {
        const Batch *batch = &framing->stage->batches.items[i];
        if (!material_is_sorted(batch->material) || !batch->material->values.depth_test) {
            continue;
        }
        has_glass = has_glass || material_is_glass(batch->material);
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            add_range(&list, framing, i, range);
        }
    }
    if (list.count) {
        qsort(list.items, list.count, sizeof *list.items, compare_sortables);
    }
    if (list.count && has_glass) {
        assign_backdrops(framing, &list);
        qsort(list.items, list.count, sizeof *list.items, compare_sortables);
    }
    return list;
}

BlendedList list_blended(const Framing *framing)
{
    const Sortables sorted = sort_instances(framing);
    BlendedList list = {0};
    for (uint32_t i = 0; i < sorted.count; i++) {
        const Sortable *item = &sorted.items[i];
        if (i == 0 || item->batch != item[-1].batch || item->backdrop != item[-1].backdrop) {
            const BlendedRange range = {.batch = &framing->stage->batches.items[item->batch],
                                        .first = i,
                                        .backdrop = item->backdrop};
            ARRAY_PUSH(list.ranges, range);
        }
        list.ranges.items[list.ranges.count - 1].count++;
        ARRAY_PUSH(list.instances, item->instance);
    }
    free(sorted.items);
    return list;
}
