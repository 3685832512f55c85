/* Lists the batches that a view has to draw. The GPU culls the instances within a large one. */
#include "frame/framing.h"

static Vec3 entity_position(const Framing *framing, uint32_t entity)
{
    return glms_vec3(entity_transform(framing->scene, entity, framing->moment).col[3]);
}

/* How many copies of a grid come before its slowest axis takes a step. */
static uint32_t copies_in_layer(const Grid *grid)
{
    if (grid->count[2] > 1) {
        return grid->count[0] * grid->count[1];
    }
    return grid->count[1] > 1 ? grid->count[0] : 1;
}

/* Copies that cannot touch are drawn from the nearer end, so that fewer pixels are shaded twice. */
static bool starts_far_away(const Framing *framing, const View *view, const Batch *batch)
{
    if (!batch->disjoint || !batch_is_large(batch)) {
        return false;
    }
    const InstanceRange *range = batch->first_range;
    const Placement *placement = entity_placement(framing->scene, range->first_entity);
    const uint32_t step = MIN(copies_in_layer(&placement->copies->grid), range->entity_count - 1);
    const Vec3 first = entity_position(framing, range->first_entity);
    const Vec3 next = entity_position(framing, range->first_entity + step);
    return glms_vec3_dot(glms_vec3_sub(next, first), view->forward) < 0;
}

static void add_if_seen(DrawList *list, const Framing *framing, const View *view,
                        const Batch *batch)
{
    const bool stays_in_bounds = !batch->unbounded && batch->mesh->topology != TOPOLOGY_POINTS;
    const bool can_cull = framing->scene->file.render.culling && stays_in_bounds;
    if (!can_cull || view_sees(view, batch->bounds)) {
        const DrawItem item = {.batch = batch,
                               .from_far_end = starts_far_away(framing, view, batch)};
        ARRAY_PUSH(*list, item);
    }
}

DrawList list_visible(const Framing *framing)
{
    DrawList list = {0};
    for (size_t i = 0; i < framing->stage->batches.count; i++) {
        add_if_seen(&list, framing, &framing->camera->view, &framing->stage->batches.items[i]);
    }
    return list;
}

DrawList list_casters(const Framing *framing, const View *view)
{
    DrawList list = {0};
    for (size_t i = 0; i < framing->stage->batches.count; i++) {
        const Batch *batch = &framing->stage->batches.items[i];
        if (batch->casts_shadows && mesh_has_faces(batch->mesh)) {
            add_if_seen(&list, framing, view, batch);
        }
    }
    return list;
}

DrawList list_opaque(const DrawList *visible)
{
    DrawList list = {0};
    for (size_t i = 0; i < visible->count; i++) {
        const GpuMaterial *material = visible->items[i].batch->material;
        if (material->values.depth_test && !material_is_sorted(material)) {
            ARRAY_PUSH(list, visible->items[i]);
        }
    }
    return list;
}

DrawList list_on_top(const DrawList *visible)
{
    DrawList list = {0};
    for (size_t i = 0; i < visible->count; i++) {
        if (!visible->items[i].batch->material->values.depth_test) {
            ARRAY_PUSH(list, visible->items[i]);
        }
    }
    return list;
}
