#include "scene/override.h"

#include "format/format.h"
#include "scene/lookup.h"
#include "scene/merge.h"
#include "scene/value_roles.h"
#include "scene/values.h"
#include "syntax/json.h"
#include "syntax/suggest.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* One override, on its way down the tree. */
typedef struct Walk {
    Document *document;
    Diagnostics *diagnostics;
    Lookup *lookup;
    OverrideMode mode;
    const Override *override;
    uint32_t order; /* As a Source's. It outranks every file, and the overrides before it. */
    Address address;
    const Node *value;
    Node *node;  /* Where it has got to. */
    Role role;   /* Of that node. */
    Error error; /* Filled by each function here that returns false. */
} Walk;

Override override_copy(Arena *arena, const Override *override)
{
    assert(!override->node);
    return (Override){
        .path = arena_copy_string(arena, override->path),
        .value = arena_copy_string(arena, override->value),
        .label = arena_copy_string(arena, override->label),
    };
}

/* Null if it is not JSON. It borrows the text. */
static const Node *parse_json(const Walk *walk, const char *text)
{
    Arena *arena = &walk->document->arena;
    Source *source = source_create(arena, walk->override->label, text, strlen(text));
    source->folder = ""; /* A file that it names starts at the working folder. */
    source->order = walk->order;
    return json_try_source(arena, source);
}

static const Node *parse_as_text(const Walk *walk)
{
    Text quoted = {0};
    text_add_json(&quoted, walk->override->value);
    return parse_json(walk, arena_take_text(&walk->document->arena, &quoted));
}

/* A VALUE is JSON, or else a bare string. */
static const Node *parse_value(const Walk *walk)
{
    if (walk->override->node) {
        return walk->override->node;
    }
    const char *text = arena_copy_string(&walk->document->arena, walk->override->value);
    const Node *value = parse_json(walk, text);
    return value ? value : parse_as_text(walk);
}

static bool is_last_step(const Walk *walk, size_t step)
{
    return step + 1 == walk->address.count;
}

/* A missing name on the way to a key is a typo far more often than a wish for a new material. An
 * entity's "materials" and "parts" name what is in the model, and are checked against it later. */
static bool must_exist(const Walk *walk, size_t step)
{
    if (walk->node->type == NODE_LIST) {
        return true;
    }
    const bool in_top_level_names = step == 1 && role_holds_names(walk->role);
    return in_top_level_names && (!is_last_step(walk, step) || role_holds_values(walk->role));
}

/* Whether the step, in a list of items, is the last, and the value is a whole item. */
static bool may_add_item(const Walk *walk, size_t step)
{
    return is_last_step(walk, step) && walk->value->type == NODE_OBJECT;
}

/* Whether the walk's node may be given the child that it lacks. The root may have any, so a node
 * that is refused has a step before this one to call it by. */
static bool check_can_add(Walk *walk, size_t step)
{
    const Step *steps = walk->address.steps;
    const char *name = steps[step].name;
    if (!node_is_container(walk->node)) {
        return FAIL(&walk->error, FAULT_INPUT, "\"%s\" is a single value, with no \"%s\" in it",
                    steps[step - 1].name, name);
    }
    if (must_exist(walk, step)) {
        Suggestion suggestion = {.wanted = name};
        suggest_consider_keys(&suggestion, walk->node);
        return FAIL(&walk->error, FAULT_INPUT, "\"%s\" has no \"%s\"%s", steps[step - 1].name, name,
                    suggest_hint(&suggestion));
    }
    const bool is_list_on_the_way =
        !is_last_step(walk, step) && role_holds_items(role_of_child(walk->role, name));
    if (is_list_on_the_way && !may_add_item(walk, step + 1)) {
        return FAIL(&walk->error, FAULT_INPUT, "there is no \"%s\" list to find \"%s\" in", name,
                    steps[step + 1].name);
    }
    return true;
}

/* With all that it is inside. */
static void mark_edited(Walk *walk, Node *node)
{
    for (; node; node = node->parent) {
        node->edited = true;
        if (node_is(node->parent, NODE_LIST)) {
            lookup_note_name(walk->lookup, node);
        }
    }
}

static void overwrite(Walk *walk, const Node *value)
{
    node_copy_over(&walk->document->arena, walk->node, value);
    walk->node->overridden = true;
    mark_edited(walk, walk->node);
}

/* If the walk stands on a "$name", it goes on in that value. */
static bool pass_reference(Walk *walk)
{
    if (!values_reference(walk->node)) {
        return true;
    }
    Node *definition = lookup_definition(walk->lookup, walk->node);
    if (!definition) {
        return FAIL(&walk->error, FAULT_INPUT, "%s stands for no value", walk->node->string);
    }
    if (walk->mode == OVERRIDE_AT_SOURCE) {
        walk->node = definition;
    } else {
        /* By way of a copy, since the reference may lie inside the value that it names. */
        Node copy = {0};
        node_copy_over(&walk->document->arena, &copy, definition);
        overwrite(walk, &copy);
    }
    return true;
}

/* An empty one, of the type that its place takes. */
static Node *add_container(Walk *walk, const char *key)
{
    const bool is_list = key && role_holds_items(role_of_child(walk->role, key));
    Node *child = ARENA_NEW(&walk->document->arena, Node, 1);
    *child = (Node){
        .type = is_list ? NODE_LIST : NODE_OBJECT,
        .key = key,
        .source = walk->value->source,
        .overridden = true,
    };
    lookup_append(walk->lookup, walk->node, child);
    return child;
}

/* Makes "name" the first key of the walk's value, unless that has it. */
static bool name_value(Walk *walk, const char *name)
{
    const Node *given = lookup_follow(walk->lookup, node_member(walk->value, "name"));
    if (node_is(given, NODE_STRING) && strcmp(given->string, name) != 0) {
        return FAIL(&walk->error, FAULT_INPUT,
                    "the new item's name is \"%s\" in its path, and \"%s\" in its value", name,
                    given->string);
    }
    if (node_member(walk->value, "name")) {
        return true;
    }
    Arena *arena = &walk->document->arena;
    const char *json = arena_format(arena, "{\"name\": %s}", values_quote(arena, name));
    Node *named = ARENA_NEW(arena, Node, 1);
    node_copy_over(arena, named, parse_json(walk, json));
    for (const Node *member = walk->value->first; member; member = member->next) {
        node_append_copy(arena, named, member);
    }
    walk->value = named;
    return true;
}

/* The step is a name that the list lacks, or the index just past its end. */
static bool asks_for_new_item(Walk *walk, size_t step)
{
    const bool is_list_of_items = walk->node->type == NODE_LIST && role_holds_items(walk->role);
    if (!is_list_of_items || !may_add_item(walk, step)) {
        return false;
    }
    const Step last = walk->address.steps[step];
    return !step_is_index(last) || strtoul(last.name, NULL, 10) == node_count_kept(walk->node);
}

/* Makes the child that a step names. Returns null after a failure. */
static Node *add_child(Walk *walk, size_t step)
{
    const Step wanted = walk->address.steps[step];
    if (!asks_for_new_item(walk, step)) {
        return check_can_add(walk, step) ? add_container(walk, wanted.name) : NULL;
    }
    if (!step_is_index(wanted) && !name_value(walk, wanted.name)) {
        return NULL;
    }
    return add_container(walk, NULL);
}

static void remove_node(Walk *walk, Node *node)
{
    lookup_remove(walk->lookup, node);
    mark_edited(walk, node->parent);
}

/* ITEM.remove=true does what it does in a file. */
static bool removes_item(const Walk *walk, const char *last_key)
{
    return node_is(walk->node->parent, NODE_LIST) && words_match(last_key, "remove") &&
           node_is_true(walk->value);
}

/* A sphere that becomes a cube loses its radius. A key that an override gave stays, as an error. */
static void drop_keys_of_other_kinds(Walk *walk)
{
    const Node *object = walk->node->parent;
    const Role role = role_of_node(&walk->document->value_roles, object);
    const Node *choice = lookup_follow(walk->lookup, walk->node);
    for (Node *member = object->first; member; member = member->next) {
        if (!member->removed && !member->overridden &&
            role_rules_out(role, walk->role.field, choice, member->key)) {
            remove_node(walk, member);
        }
    }
}

/* An item that the PATH calls by name keeps that, unless its new value has another. */
static bool keeps_name(const Walk *walk)
{
    const Step last = walk->address.steps[walk->address.count - 1];
    return node_is(walk->node->parent, NODE_LIST) && !step_is_index(last) &&
           walk->value->type == NODE_OBJECT && !node_member(walk->value, "name");
}

static bool are_the_same_reference(const Node *a, const Node *b)
{
    return values_reference(a) && values_reference(b) && strcmp(a->string, b->string) == 0;
}

/* The walk has reached its end. */
static bool assign(Walk *walk)
{
    if (are_the_same_reference(walk->node, walk->value)) {
        return true;
    }
    if (keeps_name(walk) && !name_value(walk, walk->address.steps[walk->address.count - 1].name)) {
        return false;
    }
    if (walk->mode == OVERRIDE_AT_SOURCE && !pass_reference(walk)) {
        return false;
    }
    const bool is_bare_scalar = walk->value->type == NODE_NUMBER || walk->value->type == NODE_BOOL;
    if (is_bare_scalar && !walk->override->node && role_takes_text(walk->role)) {
        walk->value = parse_as_text(walk); /* The name 1.10 is not the name 1.1. */
    }
    overwrite(walk, walk->value);
    merge_finish(walk->document, walk->node, walk->diagnostics); /* It may hold nulls. */
    if (walk->node->key && walk->role.field && walk->role.field->chooses_kind) {
        drop_keys_of_other_kinds(walk);
    }
    return true;
}

/* Giving a key takes out the one that it may not be given along with. */
static void enter_child(Walk *walk, Node *child)
{
    walk->node = child;
    walk->role = role_of_child(walk->role, child->key);
    if (walk->value->type == NODE_NULL) {
        return;
    }
    Node *rival = role_rival_of(walk->role, child);
    if (rival) {
        remove_node(walk, rival);
    }
}

/* A switch that is true is an object with every default, so it can be given a key. */
static void open_switch(Walk *walk)
{
    const Field *field = walk->role.field;
    if (field && field->type == FIELD_SWITCH && node_is_true(walk->node)) {
        overwrite(walk, parse_json(walk, "{}"));
    }
}

/* So too a shape's word: "cube" is { "shape": "cube" }, unless a mesh has that name. */
static void open_shape(Walk *walk)
{
    const Field *field = walk->role.field;
    const Node *word = walk->node;
    uint32_t shape = 0;
    if (!field || !(field->forms & CUSTOM_SHAPE_WORD) || word->type != NODE_STRING ||
        !words_find(shape_words, word->string, &shape)) {
        return;
    }
    const Node *meshes = lookup_follow(walk->lookup, node_member(walk->document->root, "meshes"));
    if (!node_named(meshes, word->string)) {
        Arena *arena = &walk->document->arena;
        overwrite(walk,
                  parse_json(walk, arena_format(arena, "{\"shape\": \"%s\"}", shape_words[shape])));
    }
}

/* Follows the PATH, making the objects that are missing, and then sets or removes its end. */
static bool apply(Walk *walk)
{
    bool removes = false;
    for (size_t i = 0; i < walk->address.count; i++) {
        const Step step = walk->address.steps[i];
        if (is_last_step(walk, i) && removes_item(walk, step.name)) {
            remove_node(walk, walk->node);
            return true;
        }
        if (!pass_reference(walk)) {
            return false;
        }
        /* In a test's "set", null is a value like any other. */
        removes = walk->value->type == NODE_NULL && !role_holds_assignments(walk->role);
        if (!removes) {
            open_switch(walk);
            open_shape(walk);
        }
        Node *child = lookup_child(walk->lookup, walk->role, walk->node, step);
        if (!child && removes) {
            return check_can_add(walk, i); /* It is not there already. */
        }
        if (!child) {
            child = add_child(walk, i);
        }
        if (!child) {
            return false;
        }
        enter_child(walk, child);
    }
    if (removes) {
        remove_node(walk, walk->node);
        return true;
    }
    return assign(walk);
}

static void report(const Walk *walk)
{
    const Override *override = walk->override;
    if (override->node) {
        node_key_error(walk->diagnostics, override->node, CODE_BAD_PATH, "%s", walk->error.message);
    } else {
        const Place place = {.file = override->label, .path = override->path};
        diagnostics_add(walk->diagnostics, CODE_BAD_PATH, place, "%s", walk->error.message);
    }
}

bool overrides_apply(Document *document, const Override *overrides, size_t count, OverrideMode mode,
                     Diagnostics *diagnostics)
{
    Lookup lookup = {.document = document};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        Walk walk = {
            .document = document,
            .diagnostics = diagnostics,
            .lookup = &lookup,
            .mode = mode,
            .override = &overrides[i],
            .order = (uint32_t)(document->sources.count + i + 1),
            .node = document->root,
            .role = role_of_root(&document->value_roles),
        };
        walk.value = parse_value(&walk);
        const bool is_path =
            address_parse(&document->arena, overrides[i].path, &walk.address, &walk.error);
        if (!is_path || !apply(&walk)) {
            report(&walk);
            ok = false;
        }
    }
    lookup_release(&lookup);
    if (count > 0) {
        value_roles_find(document, NULL, NULL); /* A value may have a new first use. */
    }
    return ok;
}
