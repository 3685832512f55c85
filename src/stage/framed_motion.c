/* Frames what keys and clips move: not where it is at one time, but wherever it goes within the
 * duration. So a camera with no position holds still, and nothing leaves its picture. */
#include "stage/staging.h"

#include <math.h>

/* In boxes placed. Past it there are fewer moments, and then only the bounds of all time. */
enum { MOST_WORK = 200000, MOST_FRAMED_MOMENTS = 48 };

Moment stage_framed_moment(const Stage *stage, uint32_t index)
{
    /* Steps of the golden ratio never fall in with the beat of a loop. */
    const double golden_ratio = 1.618033988749895;
    const double share = index == 1 ? 1 : fmod(index * golden_ratio, 1);
    return (Moment){.time = share * stage_duration(stage)};
}

static uint64_t work_of(const Stage *stage, const InstanceRange *range)
{
    const Part *part = &stage->parts.items[range->first_part];
    const uint64_t each = part->actor && bend_is_skinned(part->bend)
                              ? part->actor->puppet->links.count + part->bend->joint_count
                              : 1;
    return each * range->entity_count * range->part_count;
}

uint32_t stage_framed_moment_count(const Stage *stage)
{
    uint64_t work = 1;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const InstanceRange *range = stage->batches.items[i].first_range;
        for (; range; range = range->next) {
            work += range->follows_time ? work_of(stage, range) : 0;
        }
    }
    return (uint32_t)MIN(MOST_WORK / work, MOST_FRAMED_MOMENTS);
}

static Box bounds_at(const Stage *stage, const Batch *batch, const InstanceRange *range,
                     const Moment *moment)
{
    Box bounds = box_empty();
    for (uint32_t i = 0; i < range->entity_count; i++) {
        const Box box = stage_entity_box(stage, batch, range, range->first_entity + i, moment);
        bounds = box_union(bounds, box);
    }
    return bounds;
}

Box stage_entity_box(const Stage *stage, const Batch *batch, const InstanceRange *range,
                     uint32_t entity, const Moment *moment)
{
    Box box = box_empty();
    for (uint32_t i = 0; i < range->part_count; i++) {
        const Part *part = &stage->parts.items[range->first_part + i];
        const PlacedBox placed = part_place(part, batch->mesh, &stage->scene, entity, moment);
        const Box displaced = box_grow(placed.box, material_displacement(batch->material));
        box = box_union(box, box_transform(displaced, placed.entity_from_box));
    }
    return box_transform(box, entity_transform(&stage->scene, entity, moment));
}

void stage_frame_motion(Stage *stage)
{
    const uint32_t moment_count = stage_framed_moment_count(stage);
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            if (!range->follows_time) {
                continue;
            }
            Box box = moment_count > 0 ? box_empty() : batch->bounds;
            for (uint32_t index = 0; index < moment_count; index++) {
                const Moment moment = stage_framed_moment(stage, index);
                box = box_union(box, bounds_at(stage, batch, range, &moment));
            }
            stage->framed_bounds = box_union(stage->framed_bounds, box);
        }
    }
}
