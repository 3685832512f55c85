/* Frames what keys and clips move: not where it is at one time, but wherever it goes within the
 * duration. So a camera with no position holds still, and nothing leaves its picture. */
#include "stage/staging.h"

#include <math.h>

enum {
    MOST_WORK = 200000, /* In boxes placed. Past it, the bounds of all time are framed. */
    /* Of moments besides those of keys. */
    MOST_SPREAD = 48,
    FEWEST_SPREAD = 12,
};

static uint64_t work_of(const Stage *stage, const InstanceRange *range)
{
    const Part *part = &stage->parts.items[range->first_part];
    const uint64_t each = part->actor && bend_is_skinned(part->bend)
                              ? part->actor->puppet->links.count + part->bend->joint_count
                              : 1;
    return each * range->entity_count * range->part_count;
}

static uint64_t affordable_moments(const Stage *stage)
{
    uint64_t work = 1;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const InstanceRange *range = stage->batches.items[i].first_range;
        for (; range; range = range->next) {
            work += range->follows_time && range->is_framed ? work_of(stage, range) : 0;
        }
    }
    return MOST_WORK / work;
}

/* A move may be too brief for the spread of moments to catch. `track` may be null. */
static void add_key_times(Stage *stage, const Track *track)
{
    for (uint32_t key = 0; track && key < track->curve.key_count; key++) {
        const double time = track_key_time(track, key);
        if (time > 0 && time < stage_duration(stage)) {
            ARRAY_PUSH(stage->framed_times, time);
        }
    }
}

/* Leaves none, if enough of them would be too much work. */
static void choose_times(Stage *stage)
{
    const Scene *scene = &stage->scene;
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        const EntityTracks *tracks = placement->tracks;
        if (tracks && placement->framed) {
            add_key_times(stage, tracks->position);
            add_key_times(stage, tracks->rotation);
            add_key_times(stage, tracks->scale);
            add_key_times(stage, tracks->spread);
        }
    }
    const uint64_t affordable = affordable_moments(stage);
    if (stage->framed_times.count + FEWEST_SPREAD > affordable) {
        stage->framed_times.count = 0;
        return;
    }
    /* Steps of the golden ratio never fall in with the beat of a loop. */
    const double golden_ratio = 1.618033988749895;
    const uint64_t spread = MIN(affordable - stage->framed_times.count, MOST_SPREAD);
    ARRAY_PUSH(stage->framed_times, stage_duration(stage));
    for (uint64_t i = 0; i + 1 < spread; i++) {
        ARRAY_PUSH(stage->framed_times, fmod((double)i * golden_ratio, 1) * stage_duration(stage));
    }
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
    choose_times(stage);
    const size_t moment_count = stage->framed_times.count;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            if (!range->follows_time || !range->is_framed) {
                continue;
            }
            Box box = moment_count > 0 ? box_empty() : batch->bounds;
            for (size_t index = 0; index < moment_count; index++) {
                const Moment moment = {.time = stage->framed_times.items[index]};
                box = box_union(box, bounds_at(stage, batch, range, &moment));
            }
            stage->framed_bounds = box_union(stage->framed_bounds, box);
        }
    }
}
