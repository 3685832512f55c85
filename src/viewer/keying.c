#include "viewer/keying.h"

#include "format/format.h"
#include "scene/lookup.h"
#include "syntax/json.h"

#include <math.h>
#include <string.h>

enum { TIME_DECIMALS = 3 };
#define STEPS_PER_SECOND 1000.0
#define NEAR_SECONDS (0.6 / STEPS_PER_SECOND) /* Rounding moves a time by less. */

double key_time(double time)
{
    return round(time * STEPS_PER_SECOND) / STEPS_PER_SECOND + 0.0; /* Never minus zero. */
}

int64_t track_key_at(const Track *track, double time)
{
    for (uint32_t key = 0; key < track->curve.key_count; key++) {
        if (fabs(track_key_time(track, key) - time) < NEAR_SECONDS) {
            return key;
        }
    }
    return -1;
}

static void add_source(Text *out, const Node *node)
{
    text_add_bytes(out, node->source->text + node->start, node->end - node->start);
}

/* With each "$name" and each number as it was typed. */
static void add_as_written(Text *out, const Node *node)
{
    while (node->use) {
        node = node->use;
    }
    if (!node_is_container(node)) {
        add_source(out, node);
        return;
    }
    text_add(out, node->type == NODE_LIST ? "[" : "{");
    for (const Node *child = node->first; child; child = child->next) {
        text_add(out, child == node->first ? "" : ", ");
        if (child->key) {
            text_add_json(out, child->key);
            text_add(out, ": ");
        }
        add_as_written(out, child);
    }
    text_add(out, node->type == NODE_LIST ? "]" : "}");
}

/* One change to a list of keys. */
typedef struct KeyChange {
    double time;
    const char *value; /* JSON. Null takes the key out. */
    const Node *twin;  /* Another key, which gets the same value; or null. */
} KeyChange;

static void begin_item(Text *list)
{
    text_add(list, list->size > 0 ? ", " : "");
}

static void add_new_key(Text *list, KeyChange change)
{
    begin_item(list);
    text_add(list, "[");
    json_write_fixed(&(JsonWriter){.out = list}, NULL, key_time(change.time), TIME_DECIMALS);
    size_t size = list->size;
    while (list->data[size - 1] == '0') {
        size--;
    }
    text_truncate(list, list->data[size - 1] == '.' ? size - 1 : size);
    text_format(list, ", %s]", change.value);
}

/* It has been read once, so it is a pair; but one that is not loaded yet may have a "$name" for
 * all of it or for its time. That one is NaN, and stays where it is. */
static double time_of(const Node *key)
{
    double time = NAN;
    if (node_first(key)) {
        node_number(key->first, &time);
    }
    return time;
}

static void add_with_value(Text *list, const Node *key, const char *value)
{
    begin_item(list);
    text_add(list, "[");
    add_as_written(list, key->first);
    text_format(list, ", %s]", value);
}

/* Writes the items of the new list. `keys` may be null. */
static void add_changed_keys(Text *list, const Node *keys, KeyChange change)
{
    bool is_done = false;
    for (const Node *key = node_first(keys); key; key = key->next) {
        const bool is_at_time = !is_done && fabs(time_of(key) - change.time) < NEAR_SECONDS;
        const bool goes_before = !is_done && !is_at_time && time_of(key) > change.time;
        if (goes_before && change.value) {
            add_new_key(list, change);
        }
        if (!is_at_time && key != change.twin) {
            begin_item(list);
            add_as_written(list, key);
        } else if (change.value) {
            add_with_value(list, key, change.value);
        }
        is_done = is_done || is_at_time || goes_before;
    }
    if (!is_done && change.value) {
        add_new_key(list, change);
    }
}

/* `track` may be null. Its other members stay. */
static void add_track(Text *out, const Node *track, const char *items)
{
    const Node *keys = track_node_keys(track);
    text_format(out, "{\"%s\": [%s]", track_table.fields[0].key, items);
    for (const Node *member = node_first(track); member; member = member->next) {
        if (member != keys) {
            text_add(out, ", ");
            text_add_json(out, member->key);
            text_add(out, ": ");
            add_as_written(out, member);
        }
    }
    text_add(out, "}");
}

static uint32_t repeat_of(Arena *arena, const Node *track)
{
    TrackDef def;
    Diagnostics ignored = {0};
    fields_read(&(Reader){.arena = arena, .diagnostics = &ignored}, &track_table, track, &def);
    diagnostics_release(&ignored);
    return def.repeat;
}

/* A new value is for what shows, so past the keys of a track that repeats, it goes among them. */
static double time_among_keys(const Node *keys, uint32_t repeat, double time)
{
    const double first = time_of(keys->first);
    const double last = time_of(keys->last);
    const bool is_outside = time < first - NEAR_SECONDS || time > last + NEAR_SECONDS;
    if (!is_outside || !(last > first)) {
        return time;
    }
    const Timing timing = {.start = first, .speed = 1, .span = last - first, .repeat = repeat};
    return first + timing_playhead(&timing, time).time;
}

static bool are_written_alike(const Node *a, const Node *b)
{
    Text texts[2] = {0};
    add_as_written(&texts[0], a);
    add_as_written(&texts[1], b);
    const bool are_alike = strcmp(texts[0].data, texts[1].data) == 0;
    text_release(&texts[0]);
    text_release(&texts[1]);
    return are_alike;
}

/* A loop that ends as it begins would jump, if only one end changed. Null if that is no worry. */
static const Node *other_end_of_loop(const Node *keys, double time)
{
    const double first = time_of(keys->first);
    const double last = time_of(keys->last);
    if (!(last > first) || !are_written_alike(keys->first->last, keys->last->last)) {
        return NULL;
    }
    if (fabs(time - first) < NEAR_SECONDS) {
        return keys->last;
    }
    return fabs(time - last) < NEAR_SECONDS ? keys->first : NULL;
}

/* The field's track as the user last left it, or null. */
static const Node *find_track(Arena *arena, const Keying *keying, const Assignment *assignment)
{
    const Node *node = NULL;
    for (size_t left = keying->unloaded->list.count; !node && left > 0; left--) {
        const Assignment *earlier = &keying->unloaded->list.items[left - 1];
        if (strcmp(earlier->path, assignment->path) == 0) {
            node = json_try(arena, "your change", earlier->json);
        }
    }
    if (!node) {
        Lookup lookup = {.document = keying->shown};
        node = lookup_path(&lookup,
                           assignment->track_path ? assignment->track_path : assignment->path);
        lookup_release(&lookup);
    }
    return node_is(track_node_keys(node), NODE_LIST) ? node : NULL;
}

bool keying_resolve(const Keying *keying, const Assignment *assignment, Assignments *out)
{
    Arena *arena = &out->arena;
    const Node *track = find_track(arena, keying, assignment);
    const bool removes_field = strcmp(assignment->json, "null") == 0;
    const bool changes_keys = !removes_field && (track || assignment->wish == KEY_ADD);
    Text json = {0};
    if (changes_keys) {
        KeyChange change = {.time = keying->time + assignment->clock,
                            .value = assignment->wish == KEY_REMOVE ? NULL : assignment->json};
        if (assignment->wish == KEY_IF_KEYED) {
            const Node *keys = track_node_keys(track);
            const uint32_t repeat = repeat_of(arena, track);
            change.time = time_among_keys(keys, repeat, change.time);
            change.twin = repeat == REPEAT_LOOP ? other_end_of_loop(keys, change.time) : NULL;
        }
        Text items = {0};
        add_changed_keys(&items, track_node_keys(track), change);
        if (items.size > 0) {
            add_track(&json, track, items.data);
        }
        text_release(&items);
    }
    const Assignment plain = {
        .path = arena_copy_string(arena, assignment->path),
        .json = arena_copy_string(arena, json.size > 0 ? json.data : assignment->json)};
    text_release(&json);
    ARRAY_PUSH(out->list, plain);
    return changes_keys;
}
