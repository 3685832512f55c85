#include "edit/trail.h"

#include "scene/value_roles.h"

/* Strings are left out, since other renames change those that are references. */
static uint64_t hash_shape(uint64_t seed, const Node *node)
{
    uint64_t hash = HASH_VALUE(seed, node->type);
    double number = 0;
    if (node->type == NODE_NUMBER && node_number(node, &number)) {
        hash = HASH_VALUE(hash, number);
    }
    for (const Node *child = node_first(node); child; child = child->next) {
        if (!child->removed) {
            hash = hash_shape(child->key ? hash_string(hash, child->key) : hash, child);
        }
    }
    return hash;
}

static uint64_t hash_name(const Node *node)
{
    return node && node_name(node) ? hash_string(0, node_name(node)) : 0;
}

static Landmark landmark_of(const Lookup *lookup, const Node *node)
{
    const Role parents_role = role_of_node(&lookup->document->value_roles, node->parent);
    const bool is_named = node->key ? role_holds_names(parents_role) : node_item_name(node) != NULL;
    Landmark landmark = {0};
    if (!is_named) {
        return landmark;
    }
    for (const Node *sibling = node->parent->first; sibling; sibling = sibling->next) {
        if (sibling == node) {
            landmark.index = landmark.sibling_count;
        }
        landmark.sibling_count += sibling->removed ? 0 : 1;
    }
    landmark.shape = hash_shape(1, node);
    landmark.next_name = hash_name(node->next);
    return landmark;
}

/* What the first so many steps lead to; or null. */
static const Node *node_after(Lookup *lookup, Address address, size_t step_count)
{
    address.count = step_count;
    return lookup_address(lookup, &address);
}

Trail trail_record(Arena *arena, Lookup *lookup, const char *path)
{
    Address address;
    Error ignored; /* Applying the change reports it. */
    if (!address_parse(&lookup->arena, path, &address, &ignored)) {
        return (Trail){0};
    }
    Landmark *landmarks = ARENA_NEW(arena, Landmark, address.count);
    size_t count = 0;
    for (; count < address.count; count++) {
        const Node *node = node_after(lookup, address, count + 1);
        if (!node) {
            break;
        }
        landmarks[count] = landmark_of(lookup, node);
    }
    return (Trail){.landmarks = landmarks, .count = count};
}

/* The name of the child that fits the landmark; or null. */
static const char *find_new_name(const Lookup *lookup, const Node *container, Landmark wanted)
{
    const Node *child = node_first(container);
    for (uint32_t i = 0; child && i < wanted.index; i++) {
        child = child->next;
    }
    if (!child || wanted.shape == 0) {
        return NULL;
    }
    const Landmark found = landmark_of(lookup, child);
    const bool fits = found.shape == wanted.shape && found.sibling_count == wanted.sibling_count;
    const bool has_moved_up = hash_name(child) == wanted.next_name; /* The old one was deleted. */
    return fits && !has_moved_up ? node_name(child) : NULL;
}

static const char *spell(Arena *arena, const Address *address)
{
    Text path = {0};
    for (size_t i = 0; i < address->count; i++) {
        const Step step = address->steps[i];
        if (step_is_index(step)) {
            text_format(&path, ".%s", step.name);
        } else {
            path_add_name(&path, step.name);
        }
    }
    return arena_take_text(arena, &path);
}

const char *trail_follow(Arena *arena, Lookup *lookup, const char *path, Trail trail)
{
    Address address;
    Error ignored;
    if (!address_parse(&lookup->arena, path, &address, &ignored)) {
        return path;
    }
    bool is_renamed = false;
    for (size_t step = 0; step < trail.count; step++) {
        if (node_after(lookup, address, step + 1)) {
            continue;
        }
        const Node *container = lookup_follow(lookup, node_after(lookup, address, step));
        const char *name = find_new_name(lookup, container, trail.landmarks[step]);
        if (!name) {
            break;
        }
        address.steps[step] = (Step){.name = name, .quoted = true};
        is_renamed = true;
    }
    return is_renamed ? spell(arena, &address) : path;
}
