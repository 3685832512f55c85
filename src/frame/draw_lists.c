/* Lists the groups that a view has to draw. The GPU culls the instances within most of them. */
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
static bool starts_far_away(const Framing *framing, const View *view, const Group *group)
{
    if (!framing->stage->sections.items[group->section].is_disjoint) {
        return false;
    }
    const InstanceRange *range = group->batches->first_range;
    const Placement *placement = entity_placement(framing->scene, range->first_entity);
    const uint32_t step = MIN(copies_in_layer(&placement->copies->grid), range->entity_count - 1);
    const Vec3 first = entity_position(framing, range->first_entity);
    const Vec3 next = entity_position(framing, range->first_entity + step);
    return glms_vec3_dot(glms_vec3_sub(next, first), view->forward) < 0;
}

static void add_if_seen(DrawList *list, const Framing *framing, const View *view,
                        const Group *group, Box bounds)
{
    const bool can_cull = framing->scene->file.render.culling && !group->unbounded;
    if (!can_cull || view_sees(view, bounds)) {
        const DrawItem item = {.group = group,
                               .from_far_end = starts_far_away(framing, view, group)};
        ARRAY_PUSH(*list, item);
    }
}

DrawList list_visible(const Framing *framing)
{
    DrawList list = {0};
    for (size_t i = 0; i < framing->stage->groups.count; i++) {
        const Group *group = &framing->stage->groups.items[i];
        add_if_seen(&list, framing, &framing->camera->view, group, group->bounds);
    }
    return list;
}

DrawList list_casters(const Framing *framing, const View *view)
{
    DrawList list = {0};
    for (size_t i = 0; i < framing->stage->groups.count; i++) {
        const Group *group = &framing->stage->groups.items[i];
        if (!box_is_empty(group->caster_bounds)) {
            add_if_seen(&list, framing, view, group, group->caster_bounds);
        }
    }
    return list;
}

DrawList list_queue(const DrawList *visible, DrawQueue queue)
{
    DrawList list = {0};
    for (size_t i = 0; i < visible->count; i++) {
        if (material_queue(visible->items[i].group->batches->material) == queue) {
            ARRAY_PUSH(list, visible->items[i]);
        }
    }
    return list;
}
