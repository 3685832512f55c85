/* Turns a stage's keyed entities and its actors into the tables that the GPU moves them by. */
#include "frame/framing.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static_assert(sizeof(struct MoverRow) == MOVER_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct ActorRow) == ACTOR_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct LinkRow) == LINK_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct OutputRow) == OUTPUT_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct JointBoxRow) == JOINT_BOX_ROWS * sizeof(uint4), "it is whole rows");

enum { NUMBERS_READ_AT_ONCE = 4 };

typedef struct Tabulator {
    const Stage *stage;
    MotionTables tables;
    Arena arena;
    Map first_rows; /* Of curves, puppets and movers, by their address. */
} Tabulator;

/* Returns its first row. */
static uint32_t add_rows(Tabulator *work, const void *bytes, size_t size)
{
    const uint32_t first = (uint32_t)work->tables.rows.count;
    for (size_t at = 0; at < size; at += sizeof(uint4)) {
        uint4 row;
        memcpy(&row, (const char *)bytes + at, sizeof row);
        ARRAY_PUSH(work->tables.rows, row);
    }
    return first;
}

static uint32_t add_numbers(Tabulator *work, const float *numbers, size_t count)
{
    const uint32_t first = (uint32_t)work->tables.curve_numbers.count;
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(work->tables.curve_numbers, numbers[i]);
    }
    return first;
}

static const uint3 *find_rows(const Tabulator *work, const void *thing)
{
    return map_get(&work->first_rows, hash_pointer(thing));
}

static const uint3 *note_rows(Tabulator *work, const void *thing, uint3 rows)
{
    uint3 *kept = ARENA_NEW(&work->arena, uint3, 1);
    *kept = rows;
    map_put(&work->first_rows, hash_pointer(thing), kept);
    return kept;
}

static uint32_t add_timer(Tabulator *work, const Timing *timing, bool follows_walk)
{
    const TimerSource source = {.timing = timing, .follows_walk = follows_walk};
    return (uint32_t)ARRAY_PUSH(work->tables.timers, source);
}

/* Accepts null. `track` is null for the curve of a clip. */
static uint32_t add_curve(Tabulator *work, const Curve *curve, const Track *track)
{
    if (!curve) {
        return NO_ROW;
    }
    const uint3 *known = find_rows(work, curve);
    if (known) {
        return known->x;
    }
    struct CurveRow row = {
        .key_count = curve->key_count, .ease = curve->ease, .width = curve->width};
    row.first_time = add_numbers(work, curve->times, curve->key_count);
    row.first_value = add_numbers(work, curve->values, curve_value_count(curve));
    if (track) {
        row.timer = add_timer(work, &track->timing, false);
        row.least = track->least;
        row.most = track->most;
    }
    return note_rows(work, curve, (uint3){.x = add_rows(work, &row, sizeof row)})->x;
}

static uint32_t add_track(Tabulator *work, const Track *track)
{
    return track ? add_curve(work, track_curve(track, work->stage->scene.raw), track) : NO_ROW;
}

static uint32_t first_extra_of(const Placement *placement)
{
    return placement_has_extras(placement) ? placement->first_extra : NO_SLOT;
}

static struct MoverRow describe_mover(Tabulator *work, const Placement *placement)
{
    const EntityTracks *tracks = placement->tracks;
    struct MoverRow row = {.first_thread = work->tables.moved_count,
                           .first_entity = placement->first,
                           .first_extra = first_extra_of(placement)};
    row.position = add_track(work, tracks->position);
    row.rotation = add_track(work, tracks->rotation);
    row.scale = add_track(work, tracks->scale);
    row.tint = add_track(work, tracks->tint);
    row.spread.x = add_track(work, tracks->spread);
    return row;
}

/* The movers' rows lie together, so room is made for them before their curves are added. */
static void add_movers(Tabulator *work)
{
    const Scene *scene = &work->stage->scene;
    MotionTables *tables = &work->tables;
    tables->first_mover_row = (uint32_t)tables->rows.count;
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        if (placement->tracks) {
            const uint32_t row = add_rows(work, &(struct MoverRow){0}, sizeof(struct MoverRow));
            note_rows(work, placement, (uint3){.x = row});
        }
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        if (!placement->tracks) {
            continue;
        }
        struct MoverRow row = describe_mover(work, placement);
        if (placement->tracks->is_tinted_by_group) {
            row.tinted_by = find_rows(work, placement->parent)->x;
        }
        memcpy(&tables->rows.items[find_rows(work, placement)->x], &row, sizeof row);
        const EntityRange range = {.first = placement->first, .count = placement->count};
        ARRAY_PUSH(tables->movers, range);
        tables->movers_key = HASH_VALUE(tables->movers_key, range);
        tables->moved_count += placement->count;
    }
}

static struct KeyedVector describe_keyed(Tabulator *work, Vec3 value, const Track *track)
{
    return (struct KeyedVector){.value = value, .curve = add_track(work, track)};
}

static struct LinkRow describe_link(Tabulator *work, const Link *link)
{
    struct LinkRow row = {.before = transform_rows(link->before),
                          .translation = link->rest.translation,
                          .parent = link->parent,
                          .rotation = link->rest.rotation,
                          .scale = link->rest.scale,
                          .is_changed = link->change != NULL};
    for (int path = 0; path < POSE_PATHS; path++) {
        row.own_curves.raw[path] = add_curve(work, link->curves[CLIP_OWN][path], NULL);
        row.walk_curves.raw[path] = add_curve(work, link->curves[CLIP_WALK][path], NULL);
    }
    const PartDef *part = link->change;
    if (part) {
        row.change_position =
            describe_keyed(work, part->position, TRACK_OF(part_table, part, position));
        row.change_rotation =
            describe_keyed(work, part->rotation, TRACK_OF(part_table, part, rotation));
        row.change_scale = describe_keyed(work, part->scale, TRACK_OF(part_table, part, scale));
    }
    return row;
}

static uint32_t add_links(Tabulator *work, const Puppet *puppet)
{
    struct LinkRow *rows = NEW(struct LinkRow, puppet->links.count);
    for (size_t i = 0; i < puppet->links.count; i++) {
        rows[i] = describe_link(work, &puppet->links.items[i]);
    }
    const uint32_t first = add_rows(work, rows, puppet->links.count * sizeof *rows);
    free(rows);
    return first;
}

static struct OutputRow describe_output(Tabulator *work, const Output *output)
{
    if (!output->is_weight) {
        return (struct OutputRow){.link = output->bone.link,
                                  .link_from_bone = transform_rows(output->bone.link_from_bone)};
    }
    const Weight *weight = &output->weight;
    struct OutputRow row = {.is_weight = true, .target = weight->target, .rest = weight->rest};
    row.own_curve = add_curve(work, weight->curves[CLIP_OWN], NULL);
    row.walk_curve = add_curve(work, weight->curves[CLIP_WALK], NULL);
    return row;
}

static uint32_t add_outputs(Tabulator *work, const Puppet *puppet)
{
    struct OutputRow *rows = NEW(struct OutputRow, puppet->outputs.count);
    for (size_t i = 0; i < puppet->outputs.count; i++) {
        rows[i] = describe_output(work, &puppet->outputs.items[i]);
    }
    const uint32_t first = add_rows(work, rows, puppet->outputs.count * sizeof *rows);
    free(rows);
    return first;
}

static uint32_t add_skins(Tabulator *work, const Puppet *puppet)
{
    uint4 *skins = NEW(uint4, puppet->skinned.count);
    for (size_t i = 0; i < puppet->skinned.count; i++) {
        const Bend *bend = puppet->skinned.items[i];
        skins[i] = (uint4){.x = (uint32_t)work->tables.rows.count, .y = bend->joint_box_count};
        for (uint32_t joint = 0; joint < bend->joint_box_count; joint++) {
            const Box box = bend->joint_boxes[joint].box;
            const struct JointBoxRow row = {.center = box_sphere(box).center,
                                            .bone = bend->joint_boxes[joint].bone,
                                            .half_size = box_half_size(box)};
            add_rows(work, &row, sizeof row);
        }
    }
    const uint32_t first = add_rows(work, skins, puppet->skinned.count * sizeof *skins);
    free(skins);
    return first;
}

static uint3 add_puppet(Tabulator *work, const Puppet *puppet)
{
    const uint3 *known = find_rows(work, puppet);
    if (known) {
        return *known;
    }
    uint3 rows;
    rows.raw[STEP_LINKS] = add_links(work, puppet);
    rows.raw[STEP_OUTPUTS] = add_outputs(work, puppet);
    rows.raw[STEP_BOXES] = add_skins(work, puppet);
    return *note_rows(work, puppet, rows);
}

static void add_actor(Tabulator *work, const Actor *actor)
{
    const Puppet *puppet = actor->puppet;
    struct ActorRow row = {
        .first_slots = work->tables.slot_counts,
        .first_extra = actor->placement->clocks_differ ? actor->placement->first_extra : NO_SLOT,
        .counts.raw = {[STEP_LINKS] = (uint32_t)puppet->links.count,
                       [STEP_OUTPUTS] = (uint32_t)puppet->outputs.count,
                       [STEP_BOXES] = (uint32_t)puppet->skinned.count},
        .first_rows = add_puppet(work, puppet),
        .walks = puppet->clips[CLIP_WALK] != NULL,
    };
    row.first_timer = add_timer(work, &actor->timings[CLIP_OWN], false);
    add_timer(work, &actor->timings[CLIP_WALK], true);
    for (int step = 0; step < POSE_STEPS; step++) {
        work->tables.slot_counts.raw[step] += row.counts.raw[step] * actor->pose_count;
    }
    ARRAY_PUSH(work->tables.actors, row);
}

static uint64_t hash_tables(const MotionTables *tables)
{
    uint64_t key = hash_bytes(0, tables->rows.items, tables->rows.count * sizeof(uint4));
    key = hash_bytes(key, tables->curve_numbers.items, tables->curve_numbers.count * sizeof(float));
    for (size_t i = 0; i < tables->timers.count; i++) {
        const Timing *timing = tables->timers.items[i].timing;
        const double facts[] = {timing->start, timing->speed, timing->span, timing->repeat};
        key = HASH_VALUE(key, facts);
    }
    return key;
}

MotionTables motion_tables_make(const Stage *stage)
{
    if (!stage->scene.has_keyed_entities && stage->actors.count == 0) {
        return (MotionTables){0};
    }
    Tabulator work = {.stage = stage};
    MotionTables *tables = &work.tables;
    add_rows(&work, &(uint4){.x = NO_ROW}, sizeof(uint4));
    add_movers(&work);
    for (size_t i = 0; i < stage->actors.count; i++) {
        add_actor(&work, stage->actors.items[i]);
    }
    tables->first_actor_row =
        add_rows(&work, tables->actors.items, tables->actors.count * sizeof(struct ActorRow));
    add_numbers(&work, (const float[NUMBERS_READ_AT_ONCE]){0}, NUMBERS_READ_AT_ONCE);
    tables->key = hash_tables(tables);
    map_release(&work.first_rows);
    arena_release(&work.arena);
    return *tables;
}

void motion_tables_release(MotionTables *tables)
{
    free(tables->rows.items);
    free(tables->curve_numbers.items);
    free(tables->timers.items);
    free(tables->movers.items);
    free(tables->actors.items);
}

const struct Timer *motion_read_timers(const MotionTables *tables, const Moment *moment,
                                       Arena *arena)
{
    struct Timer *timers = ARENA_NEW(arena, struct Timer, tables->timers.count);
    for (size_t i = 0; i < tables->timers.count; i++) {
        const TimerSource *source = &tables->timers.items[i];
        const Playhead playhead = timing_playhead(
            source->timing, source->follows_walk ? moment->walk_time : moment->time);
        timers[i] = (struct Timer){.time = (float)playhead.time,
                                   .speed = (float)playhead.speed,
                                   .span = (float)source->timing->span,
                                   .repeat = (float)source->timing->repeat};
    }
    return timers;
}
