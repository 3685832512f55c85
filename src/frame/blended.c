/* Sorts what is blended or glass from the farthest to the nearest, by the centres of its meshes. */
#include "frame/framing.h"

#include <stdlib.h>

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* Ties keep the written order, so that the picture does not depend on the sort. */
static int compare_sortables(const void *left, const void *right)
{
    const Sortable *a = left;
    const Sortable *b = right;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    if (a->instance.entity != b->instance.entity) {
        return compare_numbers(a->instance.entity, b->instance.entity);
    }
    if (a->instance.part != b->instance.part) {
        return compare_numbers(a->instance.part, b->instance.part);
    }
    return compare_numbers(a->instance.batch, b->instance.batch);
}

static float depth_of(const View *view, Vec3 point)
{
    const float depth = glms_vec3_dot(glms_vec3_sub(point, view->eye), view->forward);
    return isnan(depth) ? 0 : depth; /* A NaN has no place in an order. */
}

static void add_range(Sortables *list, const Framing *framing, uint32_t batch,
                      const InstanceRange *range)
{
    const Stage *stage = framing->stage;
    const Mesh *mesh = stage->batches.items[batch].mesh;
    const uint32_t entity_end = range->first_entity + range->entity_count;
    const uint32_t part_end = range->first_part + range->part_count;
    for (uint32_t entity = range->first_entity; entity < entity_end; entity++) {
        const Mat4 world = entity_transform(framing->scene, entity, framing->moment);
        for (uint32_t part = range->first_part; part < part_end; part++) {
            const PlacedBox placed = part_place(&stage->parts.items[part], mesh, framing->scene,
                                                entity, framing->moment);
            const Vec3 middle = glms_vec3_center(placed.box.low, placed.box.high);
            const Vec3 in_entity = transform_point(placed.entity_from_box, middle);
            const Vec3 in_world = transform_point(world, in_entity);
            const Sortable sortable = {
                .depth = depth_of(&framing->camera->view, in_world),
                .instance = {.entity = entity, .part = part, .batch = batch}};
            ARRAY_PUSH(*list, sortable);
        }
    }
}

Box sortable_box(const Framing *framing, const Sortable *item, Mat4 *world_from_box)
{
    const Stage *stage = framing->stage;
    const struct Instance instance = item->instance;
    const PlacedBox placed =
        part_place(&stage->parts.items[instance.part], stage->batches.items[instance.batch].mesh,
                   framing->scene, instance.entity, framing->moment);
    const Mat4 world = entity_transform(framing->scene, instance.entity, framing->moment);
    *world_from_box = glms_mat4_mul(world, placed.entity_from_box);
    return placed.box;
}

static void add_group(Sortables *list, const Framing *framing, const Group *group)
{
    for (const Batch *batch = group->batches; batch < group->batches + group->batch_count;
         batch++) {
        const uint32_t index = (uint32_t)(batch - framing->stage->batches.items);
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            add_range(list, framing, index, range);
        }
    }
}

static Sortables sort_instances(const Framing *framing)
{
    const Stage *stage = framing->stage;
    Sortables list = {0};
    bool has_glass = false;
    for (size_t i = 0; i < stage->groups.count; i++) {
        const Group *group = &stage->groups.items[i];
        const GpuMaterial *material = group->batches->material;
        if (material_queue(material) == QUEUE_SORTED && group != stage->crowd) {
            has_glass = has_glass || material_is_glass(material);
            add_group(&list, framing, group);
        }
    }
    if (list.count) {
        qsort(list.items, list.count, sizeof *list.items, compare_sortables);
    }
    if (has_glass) {
        glass_mend_order(framing, &list);
        glass_assign_backdrops(framing, &list);
    }
    return list;
}

static void add_to_list(BlendedList *list, const Batch *batch, const Sortable *item)
{
    const BlendedRange *last =
        list->ranges.count ? &list->ranges.items[list->ranges.count - 1] : NULL;
    if (!last || list->crowd || last->batch != batch || last->backdrop != item->backdrop) {
        const BlendedRange range = {.batch = batch,
                                    .first = (uint32_t)list->instances.count,
                                    .backdrop = item->backdrop,
                                    .depth = item->depth};
        ARRAY_PUSH(list->ranges, range);
    }
    list->ranges.items[list->ranges.count - 1].count++;
    ARRAY_PUSH(list->instances, item->instance);
}

BlendedList list_blended(const Framing *framing)
{
    const Sortables sorted = sort_instances(framing);
    BlendedList list = {.crowd = framing->stage->crowd};
    for (uint32_t backdrop = NO_BACKDROP; list.instances.count < sorted.count; backdrop++) {
        for (size_t i = 0; i < sorted.count; i++) {
            const Sortable *item = &sorted.items[i];
            if (item->backdrop == backdrop) {
                add_to_list(&list, &framing->stage->batches.items[item->instance.batch], item);
            }
        }
    }
    free(sorted.items);
    return list;
}
