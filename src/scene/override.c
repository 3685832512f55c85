#include "scene/override.h"

#include "scene/lookup.h"
#include "scene/merge.h"
#include "scene/value_roles.h"
#include "scene/values.h"
#include "syntax/json.h"
#include "syntax/suggest.h"

#include <string.h>

/* One override, on its way down the tree. */
typedef struct Walk {
    Document *document;
    Diagnostics *diagnostics;
    Lookup *lookup;
    OverrideMode mode;
    const Override *override;
    Address address;
    const Node *value;
    Node *node; /* Where it has got to. */
    Role role;  /* Of that node. */
    Error error;
} Walk;

Override override_copy(Arena *arena, const Override *override)
{
    return (Override){.path = arena_copy_string(arena, override->path),
                      .value = arena_copy_string(arena, override->value),
                      .label = arena_copy_string(arena, override->label)};
}

static Node *parse_as_text(Arena *arena, const Override *override)
{
    Text quoted = {0};
    text_add_json(&quoted, override->value);
    return json_try(arena, override->label, arena_take_text(arena, &quoted));
}

/* A VALUE is JSON, or else a bare string. */
static const Node *parse_value(Arena *arena, const Override *override)
{
    if (override->node) {
        return override->node;
    }
    const Node *value = json_try(arena, override->label, arena_copy_string(arena, override->value));
    return value ? value : parse_as_text(arena, override);
}

/* A missing name on the way to a key is a typo far more often than a wish for a new material. An
 * entity's "materials" and "parts" name what is in the model, and are checked against it later. */
static bool can_add(Walk *walk, size_t step)
{
    const Step *steps = walk->address.steps;
    const char *name = steps[step].name;
    const bool is_last = step + 1 == walk->address.count;
    if (walk->node->type != NODE_LIST && walk->node->type != NODE_OBJECT) {
        return FAIL(&walk->error, FAULT_INPUT, "\"%s\" is a single value, with no \"%s\" in it",
                    steps[step - 1].name, name);
    }
    const bool in_top_level_names = step == 1 && role_holds_names(walk->role);
    const bool must_exist = in_top_level_names && (!is_last || role_holds_values(walk->role));
    if (walk->node->type == NODE_LIST || must_exist) {
        Suggestion near = {.wanted = name};
        suggest_consider_keys(&near, walk->node);
        return FAIL(&walk->error, FAULT_INPUT, "\"%s\" has no \"%s\"%s", steps[step - 1].name, name,
                    suggest_hint(&near));
    }
    if (!is_last && role_holds_items(role_of_child(walk->role, name))) {
        return FAIL(&walk->error, FAULT_INPUT, "there is no \"%s\" list to find \"%s\" in", name,
                    steps[step + 1].name);
    }
    return true;
}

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
    Node *definition = lookup_follow(walk->lookup, walk->node);
    if (!definition) {
        return FAIL(&walk->error, FAULT_INPUT, "%s stands for no value", walk->node->string);
    }
    if (walk->mode == OVERRIDE_AT_SOURCE) {
        walk->node = definition;
    } else if (definition != walk->node) {
        /* By way of a copy, since the reference may lie inside the value that it names. */
        Node copy = {0};
        node_copy_over(&walk->document->arena, &copy, definition);
        overwrite(walk, &copy);
    }
    return true;
}

static Node *add_object(Walk *walk, const char *key)
{
    Node *child = ARENA_NEW(&walk->document->arena, Node, 1);
    *child =
        (Node){.type = NODE_OBJECT, .key = key, .source = walk->value->source, .overridden = true};
    node_append(walk->node, child);
    return child;
}

static void remove_node(Walk *walk, Node *node)
{
    lookup_remove(walk->lookup, node);
    mark_edited(walk, node->parent);
}

static bool is_true(const Node *value)
{
    return value->type == NODE_BOOL && value->truth;
}

/* ITEM.remove=true does what it does in a file. */
static bool removes_item(const Walk *walk, const char *last_key)
{
    return node_is(walk->node->parent, NODE_LIST) && words_match(last_key, "remove") &&
           is_true(walk->value);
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

static bool are_the_same_reference(const Node *a, const Node *b)
{
    return values_reference(a) && values_reference(b) && strcmp(a->string, b->string) == 0;
}

static bool assign(Walk *walk)
{
    if (are_the_same_reference(walk->node, walk->value)) {
        return true;
    }
    if (walk->mode == OVERRIDE_AT_SOURCE && !pass_reference(walk)) {
        return false;
    }
    const bool is_bare_scalar = walk->value->type == NODE_NUMBER || walk->value->type == NODE_BOOL;
    if (is_bare_scalar && !walk->override->node && role_takes_text(walk->role)) {
        walk->value = parse_as_text(&walk->document->arena, walk->override);
    }
    overwrite(walk, walk->value);
    merge_finish(walk->document, walk->node, walk->diagnostics); /* It may hold nulls. */
    if (walk->node->key && walk->role.field && walk->role.field->chooses_kind) {
        drop_keys_of_other_kinds(walk);
    }
    return true;
}

static bool apply(Walk *walk)
{
    const bool is_null = walk->value->type == NODE_NULL;
    bool null_is_value = false;
    for (size_t i = 0; i < walk->address.count; i++) {
        const Step step = walk->address.steps[i];
        const bool is_last = i + 1 == walk->address.count;
        if (is_last && removes_item(walk, step.name)) {
            remove_node(walk, walk->node);
            return true;
        }
        if (!pass_reference(walk)) {
            return false;
        }
        null_is_value = role_holds_assignments(walk->role);
        Node *child = lookup_child(walk->lookup, walk->role, walk->node, step);
        if (!child && !can_add(walk, i)) {
            return false;
        }
        if (!child && is_null && !null_is_value) {
            return true; /* It is not there already. */
        }
        walk->node = child ? child : add_object(walk, step.name);
        walk->role = role_of_child(walk->role, walk->node->key);
        Node *rival = is_null ? NULL : role_rival_of(walk->role, walk->node);
        if (rival) {
            remove_node(walk, rival);
        }
    }
    if (is_null && !null_is_value) {
        remove_node(walk, walk->node);
        return true;
    }
    return assign(walk);
}

static void report(const Walk *walk)
{
    const Override *override = walk->override;
    if (override->node) {
        node_key_error(walk->diagnostics, override->node, "%s", walk->error.message);
    } else {
        const Place place = {.file = override->label, .path = override->path};
        diagnostics_add(walk->diagnostics, DIAGNOSTIC_ERROR, place, "%s", walk->error.message);
    }
}

bool overrides_apply(Document *document, const Override *overrides, size_t count, OverrideMode mode,
                     Diagnostics *diagnostics)
{
    Lookup lookup = {.document = document};
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        Walk walk = {.document = document,
                     .diagnostics = diagnostics,
                     .lookup = &lookup,
                     .mode = mode,
                     .override = &overrides[i],
                     .value = parse_value(&document->arena, &overrides[i]),
                     .node = document->root,
                     .role = role_of_root(&document->value_roles)};
        if (!overrides[i].node) {
            /* A file that it names starts at the working folder, and it outranks every file. */
            Source *source = (Source *)walk.value->source;
            source->folder = "";
            source->order = (uint32_t)(document->sources.count + i + 1);
        }
        if (!address_parse(&document->arena, overrides[i].path, &walk.address, &walk.error) ||
            !apply(&walk)) {
            report(&walk);
            ok = false;
        }
    }
    lookup_release(&lookup);
    if (count) {
        value_roles_find(document, NULL, NULL);
    }
    return ok;
}
