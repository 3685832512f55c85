#include "scene/extents.h"

#include "scene/expand.h"

#include <float.h>
#include <math.h>

static const EntityTracks *tracks_of(const Placement *placement)
{
    static const EntityTracks none = {0};
    return placement->tracks ? placement->tracks : &none;
}

/* Of a track that may be null. */
static Box values_of(const Track *track, Vec3 unkeyed)
{
    if (!track) {
        return (Box){.low = unkeyed, .high = unkeyed};
    }
    const CurveRange range = track_range(track, false);
    return (Box){.low = expand_spread_from(track, range.low),
                 .high = expand_spread_from(track, range.high)};
}

static Vec3 largest_in(Box values)
{
    return glms_vec3_maxv(glms_vec3_abs(values.low), glms_vec3_abs(values.high));
}

/* A range that is not given is zero. One that is may have its ends either way round. */
static Box varied_values(const Copies *copies, VaryKey key)
{
    const Vec3 a = color_as_written(copies->vary.ranges[key].low);
    const Vec3 b = color_as_written(copies->vary.ranges[key].high);
    return (Box){.low = glms_vec3_minv(a, b), .high = glms_vec3_maxv(a, b)};
}

/* How far the grid, the ring or the scatter reaches from its middle along each axis. */
static Vec3 arrangement_reach(const Placement *placement)
{
    const Copies *copies = placement->copies;
    const Track *track = tracks_of(placement)->spread;
    if (copies->grid.record.node) {
        Vec3 reach = largest_in(values_of(track, copies->grid.spacing));
        for (int axis = 0; axis < 3; axis++) {
            reach.raw[axis] = reach.raw[axis] * (float)(copies->grid.count[axis] - 1) / 2;
        }
        return reach;
    }
    if (copies->ring.record.node) {
        const float radius = values_of(track, glms_vec3_fill(copies->ring.radius)).high.x;
        return VEC3(radius, 0, radius);
    }
    return glms_vec3_scale(values_of(track, copies->scatter.size).high, 0.5F); /* Or zero. */
}

static Box written_positions(const Placement *placement)
{
    return values_of(tracks_of(placement)->position, placement->local.position);
}

Box extent_of_positions(const Placement *placement)
{
    const Box written = written_positions(placement);
    const Box jitter = varied_values(placement->copies, VARY_POSITION);
    const Vec3 reach = arrangement_reach(placement);
    return (Box){
        .low = glms_vec3_sub(glms_vec3_add(written.low, jitter.low), reach),
        .high = glms_vec3_add(glms_vec3_add(written.high, jitter.high), reach),
    };
}

/* How far two neighbours may stray toward each other, along each axis. */
static Vec3 play_between_copies(const Placement *placement)
{
    const Box jitter = varied_values(placement->copies, VARY_POSITION);
    const Vec3 play = glms_vec3_sub(jitter.high, jitter.low);
    if (!placement->clocks_differ) {
        return play; /* They follow their keys together. */
    }
    const Box written = written_positions(placement);
    return glms_vec3_add(play, glms_vec3_sub(written.high, written.low));
}

float extent_separation(const Placement *placement)
{
    const Copies *copies = placement->copies;
    const bool parent_is_copied = placement->count != copies->count;
    if (!copies->grid.record.node || parent_is_copied || tracks_of(placement)->spread) {
        return 0;
    }
    const Vec3 play = play_between_copies(placement);
    float least = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        if (copies->grid.count[axis] > 1) {
            least = fminf(least, fabsf(copies->grid.spacing.raw[axis]) - play.raw[axis]);
        }
    }
    return fmaxf(least, 0);
}

Vec3 extent_largest_scale(const Placement *placement)
{
    if (copies_vary(placement->copies, VARY_SCALE)) {
        return largest_in(varied_values(placement->copies, VARY_SCALE));
    }
    return largest_in(values_of(tracks_of(placement)->scale, placement->local.scale));
}

static bool copies_turn_or_scale(const Placement *placement)
{
    const Copies *copies = placement->copies;
    const EntityTracks *tracks = tracks_of(placement);
    return !vec3_is_zero(placement->local.spin) || copies->ring.count || tracks->rotation ||
           tracks->scale || copies_vary(copies, VARY_ROTATION) || copies_vary(copies, VARY_SCALE) ||
           copies_vary(copies, VARY_SPIN);
}

Box extent_sweep(const Placement *placement, Box box, float reach)
{
    for (; placement; placement = placement->parent) {
        const Entity *local = &placement->local;
        if (copies_turn_or_scale(placement)) {
            box = box_grow((Box){0}, reach * glms_vec3_max(extent_largest_scale(placement)));
        } else {
            box = box_transform(box, transform_make(VEC3(0, 0, 0), local->rotation, local->scale));
        }
        const Box positions = extent_of_positions(placement);
        box.low = glms_vec3_add(box.low, positions.low);
        box.high = glms_vec3_add(box.high, positions.high);
        reach = box_reach(box);
    }
    return box;
}

bool scales_change_sign(Box scales)
{
    for (int axis = 0; axis < 3; axis++) {
        if (scales.low.raw[axis] < 0 && scales.high.raw[axis] >= 0) {
            return true;
        }
    }
    return false;
}

bool track_changes_sign(const Track *scale)
{
    return scales_change_sign(values_of(scale, VEC3(1, 1, 1)));
}

bool extent_may_flip(const Placement *placement)
{
    for (; placement && placement->follows_keys; placement = placement->parent) {
        if (track_changes_sign(tracks_of(placement)->scale)) {
            return true;
        }
    }
    return false;
}
