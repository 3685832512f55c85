#include "studio/values/comparing.h"

#include "syntax/json.h"

#include <stdlib.h>

enum {
    LONGEST_SHOWN_VALUE = 120, /* In bytes, as is the next. */
    SHOWN_BEFORE_CHANGE = 24,
};

typedef struct Comparison {
    Arena *arena;
    Text path;
    ValueChanges changes;
} Comparison;

static const char *json_of(Arena *arena, const Resolved *value, const Field *field)
{
    if (!value) {
        return "null";
    }
    Text json = {0};
    resolved_add_json(&json, value);
    const char *text = arena_take_text(arena, &json);
    const bool is_plainly_on = field && field->type == FIELD_SWITCH && strcmp(text, "{}") == 0;
    return is_plainly_on ? "true" : text;
}

/* From the working folder, so that every scene that includes a file calls it the same. */
static const char *locate(Arena *arena, const Node *node)
{
    if (!node || node->source->synthetic) {
        return NULL;
    }
    const char *name = node->source->name;
    if (strstr(name, "..")) {
        name = path_is_absolute(name) ? path_tidy(arena, name) : path_seen_from(arena, "", name);
    }
    return arena_format(arena, "%s:%u", name, source_line(node->source, node->start));
}

/* `owner` is the new group, for the place of a value that has gone. It may be null. */
static void note_change(Comparison *comparison, const Resolved *old, const Resolved *now,
                        const Resolved *owner)
{
    Arena *arena = comparison->arena;
    const Field *field = now ? now->field : NULL;
    const Node *node = now ? now->node : old->node;
    const ValueChange change = {
        .path = arena_copy_string(arena, comparison->path.data),
        .old_json = json_of(arena, old, field),
        .new_json = json_of(arena, now, field),
        .source = locate(arena, !node && owner ? owner->node : node),
    };
    ARRAY_PUSH(comparison->changes, change);
}

static bool read_color(Arena *arena, const char *json, Vec4 *out)
{
    static const Field color_field = {.type = FIELD_COLOR};
    Diagnostics ignored = {0};
    const Reader reader = {.arena = arena, .diagnostics = &ignored};
    const Node *node = json_try(arena, "", json);
    Color color;
    const bool is_color = node && field_read(&reader, &color_field, node, &color);
    if (is_color) {
        const bool raw = false;
        *out = glms_vec4(color_linear(color, raw), color.value[3]);
    }
    diagnostics_release(&ignored);
    return is_color;
}

/* All is spelled in one way, but that "#ffffff" is also 1. */
static bool mean_the_same(const char *old_json, const Resolved *now)
{
    if (strcmp(old_json, now->json) == 0) {
        return true;
    }
    const bool is_color =
        now->field ? now->field->type == FIELD_COLOR
                   : string_starts_with(old_json, "\"#") || string_starts_with(now->json, "\"#");
    if (!is_color) {
        return false;
    }
    Arena arena = {0};
    Vec4 old_color;
    Vec4 new_color;
    const bool same = read_color(&arena, old_json, &old_color) &&
                      read_color(&arena, now->json, &new_color) &&
                      glms_vec4_eqv(old_color, new_color);
    arena_release(&arena);
    return same;
}

static uint64_t content_hash(const Resolved *value)
{
    uint64_t hash = hash_string(hash_string(0, value->key), value->json);
    for (const Resolved *child = value->first; child; child = child->next) {
        if (!resolved_is_usual(child)) {
            const uint64_t inner = content_hash(child);
            hash = HASH_VALUE(hash, inner);
        }
    }
    return hash;
}

/* A child of the old group. */
typedef struct Candidate {
    const Resolved *value;
    bool is_taken;
    struct Candidate *next_alike; /* The next with the same key, or the same content. */
} Candidate;

/* The children of an old group, and which of them each new child is compared with. */
typedef struct Pairing {
    ARRAY(Candidate) olds;
    ARRAY(Candidate *) partners; /* One or null for each new child. */
} Pairing;

static uint64_t pairing_key(const Resolved *value)
{
    return value->key ? hash_string(0, value->key) : content_hash(value);
}

static void pair_by_key_or_content(Pairing *pairing, const Resolved *now)
{
    Map firsts = {0};
    for (size_t i = pairing->olds.count; i > 0; i--) {
        Candidate *old = &pairing->olds.items[i - 1];
        const uint64_t key = pairing_key(old->value);
        old->next_alike = map_get(&firsts, key);
        map_put(&firsts, key, old);
    }
    for (const Resolved *child = now->first; child; child = child->next) {
        const uint64_t key = pairing_key(child);
        Candidate *old = map_get(&firsts, key);
        if (!old || old->is_taken) {
            ARRAY_PUSH(pairing->partners, NULL);
            continue;
        }
        old->is_taken = true;
        ARRAY_PUSH(pairing->partners, old);
        if (old->next_alike) {
            map_put(&firsts, key, old->next_alike);
        }
    }
    map_release(&firsts);
}

static void pair_the_rest_in_order(Pairing *pairing, const Resolved *now)
{
    size_t next = 0;
    size_t index = 0;
    for (const Resolved *child = now->first; child; child = child->next, index++) {
        while (!child->key && !pairing->partners.items[index] && next < pairing->olds.count) {
            Candidate *old = &pairing->olds.items[next++];
            if (!old->is_taken && !old->value->key) {
                old->is_taken = true;
                pairing->partners.items[index] = old;
            }
        }
    }
}

static bool is_collection(const Resolved *value)
{
    const Field *field = value->field;
    return field && (field->type == FIELD_LIST || field->type == FIELD_MAP);
}

static void compare_groups(Comparison *comparison, const Resolved *old, const Resolved *now);

static void compare_with_new(Comparison *comparison, const Resolved *old, const Resolved *now)
{
    const Resolved nothing = {0};
    const Resolved usual = {.json = now->usual};
    if (!old && now->usual) {
        old = &usual;
    } else if (!old && is_collection(now)) {
        old = &nothing;
    }
    if (old && !old->json && !now->json) {
        compare_groups(comparison, old, now);
    } else if (!old || !old->json || !now->json || !mean_the_same(old->json, now)) {
        note_change(comparison, old, now, NULL);
    }
}

static void compare_with_nothing(Comparison *comparison, const Resolved *old, const Resolved *owner)
{
    if (is_collection(old)) {
        compare_groups(comparison, old, &(Resolved){.node = owner->node});
    } else if (!resolved_is_usual(old)) {
        note_change(comparison, old, NULL, owner);
    }
}

static void compare_groups(Comparison *comparison, const Resolved *old, const Resolved *now)
{
    Pairing pairing = {0};
    for (const Resolved *child = old->first; child; child = child->next) {
        ARRAY_PUSH(pairing.olds, (Candidate){.value = child});
    }
    pair_by_key_or_content(&pairing, now);
    pair_the_rest_in_order(&pairing, now);

    Text *path = &comparison->path;
    const size_t path_size = path->size;
    size_t index = 0;
    for (const Resolved *child = now->first; child; child = child->next, index++) {
        const Candidate *partner = pairing.partners.items[index];
        resolved_add_step(path, child, index);
        compare_with_new(comparison, partner ? partner->value : NULL, child);
        text_truncate(path, path_size);
    }
    for (size_t i = 0; i < pairing.olds.count; i++) {
        if (!pairing.olds.items[i].is_taken) {
            resolved_add_step(path, pairing.olds.items[i].value, i);
            compare_with_nothing(comparison, pairing.olds.items[i].value, now);
            text_truncate(path, path_size);
        }
    }
    free(pairing.olds.items);
    free(pairing.partners.items);
}

/* A file that has come or gone shows in the value or the file that names it. */
static void compare_files(Comparison *comparison, const Resolved *old, const Resolved *now)
{
    Map olds = {0};
    for (const Resolved *file = old->first; file; file = file->next) {
        map_put(&olds, hash_string(0, file->key), file);
    }
    for (const Resolved *file = now->first; file; file = file->next) {
        const Resolved *earlier = map_get(&olds, hash_string(0, file->key));
        if (earlier && !strings_are_equal(earlier->json, file->json)) {
            text_truncate(&comparison->path, 0);
            text_add(&comparison->path, "files");
            path_add_name(&comparison->path, file->key);
            note_change(comparison, earlier, file, NULL);
        }
    }
    map_release(&olds);
}

ValueChanges values_compare(Arena *arena, const ResolvedTree *before, const ResolvedTree *after)
{
    Comparison comparison = {.arena = arena};
    compare_groups(&comparison, &before->values, &after->values);
    compare_files(&comparison, &before->files, &after->files);
    text_release(&comparison.path);
    return comparison.changes;
}

/* `alike` bytes at its start are the same in the other value. */
static void add_shortened(Text *out, const char *json, size_t alike)
{
    const size_t size = strlen(json);
    size_t from = alike > SHOWN_BEFORE_CHANGE ? alike - SHOWN_BEFORE_CHANGE : 0;
    while (utf8_is_continuation(json[from])) {
        from++;
    }
    size_t to = MIN(from + LONGEST_SHOWN_VALUE, size);
    while (utf8_is_continuation(json[to])) {
        to++;
    }
    text_add(out, from > 0 ? "..." : "");
    text_add_bytes(out, json + from, to - from);
    text_add(out, to < size ? "..." : "");
}

void value_change_add_text(Text *out, const ValueChange *change)
{
    const bool is_long =
        MAX(strlen(change->old_json), strlen(change->new_json)) > LONGEST_SHOWN_VALUE;
    size_t alike = 0;
    while (is_long && change->old_json[alike] &&
           change->old_json[alike] == change->new_json[alike]) {
        alike++;
    }
    text_format(out, "%s: ", change->path);
    add_shortened(out, change->old_json, alike);
    text_add(out, " -> ");
    add_shortened(out, change->new_json, alike);
    if (change->source) {
        text_format(out, " (%s)", change->source);
    }
}

void value_change_write_json(JsonWriter *json, const ValueChange *change)
{
    json_write_string(json, "path", change->path);
    json_write_raw(json, "old", change->old_json);
    json_write_raw(json, "new", change->new_json);
    json_write_string(json, "source", change->source);
}
