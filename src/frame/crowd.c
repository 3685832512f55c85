/* Cuts a crowd into pieces by depth: wherever another blended thing has to be drawn in between, and
 * wherever a simpler level will do. The GPU finds which instances fall in each.
 *
 * The levels must go by depth alone, or drawing each level at once would spoil the order. So every
 * instance is taken to be as large as the largest. */
#include "frame/framing.h"
#include "scene/extents.h"

static float range_stretch(const Stage *stage, const InstanceRange *range)
{
    float of_parts = 0;
    for (uint32_t part = 0; part < range->part_count; part++) {
        const Mat4 entity_from_mesh = stage->parts.items[range->first_part + part].entity_from_mesh;
        of_parts = fmaxf(of_parts, transform_stretch(entity_from_mesh));
    }
    /* A range may run on through several placements. */
    float of_entities = 0;
    uint32_t entity = range->first_entity;
    while (entity < range->first_entity + range->entity_count) {
        const Placement *own = entity_placement(&stage->scene, entity);
        float stretch = 1;
        for (const Placement *placement = own; placement; placement = placement->parent) {
            stretch *= glms_vec3_max(extent_largest_scale(placement));
        }
        of_entities = fmaxf(of_entities, stretch);
        entity = own->first + own->count;
    }
    return of_entities * of_parts;
}

void crowd_describe(Scenery *scenery)
{
    const Group *crowd = scenery->stage->crowd;
    uint32_t last_entity = 0;
    scenery->crowd_is_in_order = true;
    for (uint32_t i = 0; crowd && i < crowd->batch_count; i++) {
        for (const InstanceRange *range = crowd->batches[i].first_range; range;
             range = range->next) {
            scenery->crowd_stretch =
                fmaxf(scenery->crowd_stretch, range_stretch(scenery->stage, range));
            scenery->crowd_is_in_order &= range->first_entity >= last_entity;
            last_entity = range->first_entity + range->entity_count - 1;
        }
    }
}

/* The level will do for an instance whose centre is farther than this. */
static float nearest_depth_for(const FrameData *frame, const Mesh *mesh, uint32_t level)
{
    if (level == 0) {
        return -INFINITY;
    }
    const View *view = &frame->camera.view;
    const float stretch = frame->scenery->crowd_stretch;
    const float error = mesh->levels[level].error.look * stretch;
    const float allowed = frame->lod_error * view_smallest_pixel(view);
    if (view->orthographic || allowed == 0) {
        return error < allowed ? -INFINITY : INFINITY;
    }
    return error / allowed + box_sphere(mesh->bounds).radius * stretch;
}

static void end_piece_at_range(BlendedList *list, BlendedRange *range, uint32_t level)
{
    const struct CrowdPiece piece = {.end_depth = range->depth,
                                     .end_entity = list->instances.items[range->first].entity,
                                     .level = level};
    ARRAY_PUSH(list->pieces, piece);
    range->pieces_behind = (uint32_t)list->pieces.count;
}

/* From the far end, where the level is the simplest. Each level's stretch is one piece, or more if
 * other things lie within it. */
void crowd_cut(FrameData *frame)
{
    BlendedList *list = &frame->blended;
    const Mesh *mesh = list->crowd->batches->mesh;
    size_t next_range = 0;
    for (uint32_t left = mesh->level_count; left > 0; left--) {
        const uint32_t level = left - 1;
        const float nearest = nearest_depth_for(frame, mesh, level);
        while (next_range < list->ranges.count && list->ranges.items[next_range].depth >= nearest) {
            end_piece_at_range(list, &list->ranges.items[next_range], level);
            next_range++;
        }
        const struct CrowdPiece rest = {
            .end_depth = nearest, .end_entity = NO_ENTITY, .level = level};
        ARRAY_PUSH(list->pieces, rest);
    }
}
