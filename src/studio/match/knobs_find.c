/* Finds the values that the PATHs of --free name, and makes knobs of them. */
#include "studio/match/knobs.h"

#include "base/console.h"
#include "scene/role.h"
#include "studio/values/resolved.h"
#include "syntax/address.h"
#include "syntax/json.h"
#include "syntax/suggest.h"

#include <stdlib.h>

#define IS_KEYED "has keys, and match sets only values that stay the same"

typedef struct Finder {
    Arena *arena;
    const Stage *stage;
    const Scene *scene;
    Knobs *knobs;
    Map taken; /* The set of Resolved values that have a knob. */
    /* Of the pattern at hand. */
    Address address;
    Text path;
    size_t found_count;
    const char *objection; /* Why it has found nothing. */
} Finder;

static bool is_wildcard(Step step)
{
    return !step.quoted && strcmp(step.name, "*") == 0;
}

static bool has_wildcard(const Address *address)
{
    for (size_t i = 0; i < address->count; i++) {
        if (is_wildcard(address->steps[i])) {
            return true;
        }
    }
    return false;
}

static bool step_fits(Step step, const Resolved *group, const Resolved *child, size_t index)
{
    if (is_wildcard(step)) {
        return true;
    }
    if (group->is_list && step_is_index(step)) {
        return strtoul(step.name, NULL, 10) == index;
    }
    const bool is_formats_key = child->field && child->field->key == child->key;
    return is_formats_key ? words_match(step.name, child->key)
                          : strings_are_equal(step.name, child->key);
}

/* A shader's param has no field, so its value says what it is. */
static Field field_for(const Resolved *value, const Node *node)
{
    if (value->field && field_is_plain(value->field)) {
        return *value->field;
    }
    const bool is_vector = node->type == NODE_LIST && node->count <= COUNT_OF((Vec4){0}.raw);
    return (Field){.type = is_vector ? FIELD_VECTOR : FIELD_FLOAT, .count = node->count};
}

/* Fills in the field, the count and the numbers. Returns null, or else why it cannot. */
static const char *read_numbers(Finder *finder, const Resolved *value, Knob *out)
{
    const Node *node = value->json ? json_try(finder->arena, "", value->json) : NULL;
    if (node_is_track(node)) {
        return IS_KEYED;
    }
    if (!node) {
        return "holds other values; name one of those";
    }
    const Field field = field_for(value, node);
    const bool is_real = field.type == FIELD_FLOAT || field.type == FIELD_VECTOR ||
                         field.type == FIELD_SCALE || field.type == FIELD_COLOR;
    Diagnostics ignored = {0};
    const Reader reader = {.arena = finder->arena, .diagnostics = &ignored};
    Color read = {0}; /* It begins with four floats, so it can take any of those types. */
    const bool is_read = is_real && field_read(&reader, &field, node, &read);
    diagnostics_release(&ignored);
    if (!is_read) {
        return "is not a number, a vector or a colour that can vary smoothly";
    }
    out->field = field;
    out->numbers = glms_vec4(color_linear(read, finder->scene->raw), read.value[3]);
    out->count = node->type == NODE_LIST || field.type == FIELD_COLOR ? field_count(&field) : 1;
    return NULL;
}

static bool has_light_shader(const Stage *stage)
{
    for (size_t i = 0; i < stage->materials.count; i++) {
        if (stage->materials.items[i]->light.file) {
            return true;
        }
    }
    return false;
}

/* The light that `group` is, if the picture's light is linear in its colour and its intensity. */
static const LightDef *linear_light(const Finder *finder, const Resolved *group)
{
    if (finder->scene->file.render.post_count > 0 || has_light_shader(finder->stage)) {
        return NULL;
    }
    for (size_t i = 0; group->node && i < finder->scene->lights.count; i++) {
        const LightDef *def = finder->scene->lights.items[i].def;
        if (def->record.node == group->node) {
            const bool is_plain = !TRACK_OF(light_table, def, color) &&
                                  !TRACK_OF(light_table, def, intensity) &&
                                  !copies_vary(&def->copies, VARY_COLOR) &&
                                  !copies_vary(&def->copies, VARY_INTENSITY);
            return is_plain ? def : NULL;
        }
    }
    return NULL;
}

/* A light has one knob, whichever of its two values are free. */
static void add_light_knob(Finder *finder, const char *path, const LightDef *def, KnobKind kind)
{
    const Vec3 color = color_linear(def->color, finder->scene->raw);
    for (size_t i = 0; i < finder->knobs->count; i++) {
        Knob *knob = &finder->knobs->items[i];
        if (knob->kind != KNOB_PLAIN && strcmp(knob->path, path) == 0) {
            *knob = knob_of_light(path, KNOB_RADIANCE, color, def->intensity);
            return;
        }
    }
    ARRAY_PUSH(*finder->knobs, knob_of_light(path, kind, color, def->intensity));
}

/* The finder's path is the value's, and so many bytes of it are its group's. */
static void take_value(Finder *finder, const Resolved *group, const Resolved *value,
                       size_t group_path_size)
{
    Knob knob = {.path = arena_copy_string(finder->arena, finder->path.data)};
    const char *objection = read_numbers(finder, value, &knob);
    if (objection) {
        finder->objection = arena_format(finder->arena, "%s %s", knob.path, objection);
        if (has_wildcard(&finder->address)) {
            console_message("diorama: warning: %s; it is left out", finder->objection);
        }
        return;
    }
    finder->found_count++;
    if (map_get(&finder->taken, hash_pointer(value))) {
        return;
    }
    map_put(&finder->taken, hash_pointer(value), value);

    const bool is_color = value->field == table_find(&light_table, "color");
    const bool is_intensity = value->field == table_find(&light_table, "intensity");
    const LightDef *light = is_color || is_intensity ? linear_light(finder, group) : NULL;
    if (light) {
        add_light_knob(finder, arena_copy(finder->arena, knob.path, group_path_size), light,
                       is_color ? KNOB_COLOR : KNOB_INTENSITY);
    } else {
        knob.is_direction = value->field == table_find(&light_table, "direction");
        ARRAY_PUSH(*finder->knobs, knob);
    }
}

/* `role` is that of the step, which is not in the group. */
static void note_missing(Finder *finder, const Resolved *group, Step step, Role role)
{
    const char *owner = finder->path.size > 0 ? finder->path.data : "the scene";
    if (group->json && node_is_track(json_try(finder->arena, "", group->json))) {
        finder->objection = arena_format(finder->arena, "%s " IS_KEYED, owner);
        return;
    }
    if (group->json) {
        finder->objection = arena_format(finder->arena, "%s is %s, and has no \"%s\" of its own",
                                         owner, group->json, step.name);
        return;
    }
    if (role.field && (!role.is_element || role.field->holds == HOLDS_PARAMS)) {
        finder->objection =
            arena_format(finder->arena, "%s has no \"%s\" to start from; give it one with --set",
                         owner, step.name);
        return;
    }
    Suggestion suggestion = {.wanted = step.name};
    for (const Resolved *child = group->first; child; child = child->next) {
        suggest_consider(&suggestion, child->key);
    }
    finder->objection = arena_format(finder->arena, "%s has no \"%s\"%s", owner, step.name,
                                     suggest_hint(&suggestion));
}

static void search(Finder *finder, const Resolved *group, Role group_role, size_t depth)
{
    const Step step = finder->address.steps[depth];
    const size_t path_size = finder->path.size;
    const Role role = role_of_child(group_role, step.name);
    bool has_any = false;
    size_t index = 0;
    for (const Resolved *child = group->first; child; child = child->next, index++) {
        if (!step_fits(step, group, child, index)) {
            continue;
        }
        has_any = true;
        resolved_add_step(&finder->path, child, index);
        if (depth + 1 == finder->address.count) {
            take_value(finder, group, child, path_size);
        } else {
            search(finder, child, role, depth + 1);
        }
        text_truncate(&finder->path, path_size);
    }
    if (!has_any) {
        note_missing(finder, group, step, role);
    }
}

static bool check_limits(const Knobs *knobs, Error *error)
{
    size_t lights = 0;
    size_t numbers = 0;
    for (size_t i = 0; i < knobs->count; i++) {
        if (knobs->items[i].kind == KNOB_PLAIN) {
            numbers += knobs->items[i].count;
        } else {
            lights++;
        }
    }
    if (lights > MAX_FREE_LIGHTS) {
        return FAIL(error, FAULT_INPUT, "--free names %zu lights, and the limit is %d", lights,
                    MAX_FREE_LIGHTS);
    }
    if (numbers > MAX_FREE_NUMBERS) {
        return FAIL(error, FAULT_INPUT,
                    "--free names %zu numbers besides lights' colours and intensities, and the "
                    "limit is %d; a colour or a vector is 3",
                    numbers, MAX_FREE_NUMBERS);
    }
    return true;
}

static bool find_pattern(Finder *finder, const ResolvedTree *tree, const char *pattern,
                         Error *error)
{
    if (!address_parse(finder->arena, pattern, &finder->address, error)) {
        return false;
    }
    finder->found_count = 0;
    search(finder, &tree->values, role_of_root(&finder->scene->document.value_roles), 0);
    if (finder->found_count == 0) {
        return FAIL(error, FAULT_INPUT, "--free %s: %s", pattern, finder->objection);
    }
    return true;
}

bool knobs_find(Arena *arena, const Stage *stage, const char *const *patterns, size_t count,
                Knobs *out, Error *error)
{
    ResolvedTree tree = {0};
    resolved_add_values(&tree, stage, RESOLVE_SETTABLE);
    Finder finder = {.arena = arena, .stage = stage, .scene = &stage->scene, .knobs = out};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = find_pattern(&finder, &tree, patterns[i], error);
    }
    map_release(&finder.taken);
    text_release(&finder.path);
    resolved_release(&tree);
    return ok && check_limits(out, error);
}
