#include "edit/trail.h"

#include "scene/value_roles.h"

static uint64_t hash_content(uint64_t seed, const Node *node)
{
    uint64_t hash = HASH_VALUE(seed, node->type);
    double number = 0;
    if (node->type == NODE_NUMBER && node_number(node, &number)) {
        hash = HASH_VALUE(hash, number);
    } else if (node->type == NODE_STRING) {
        hash = hash_string(hash, node->string);
    } else if (node_is_true(node)) {
        hash = hash_string(hash, "true");
    }
    const Node *name = node->key ? NULL : node_member(node, "name");
    for (const Node *child = node_first(node); child; child = child->next) {
        if (!child->removed && child != name) {
            hash = hash_content(child->key ? hash_string(hash, child->key) : hash, child);
        }
    }
    return hash;
}

static Landmark landmark_of(const Lookup *lookup, const Node *node)
{
    const Role parents_role = role_of_node(&lookup->document->value_roles, node->parent);
    const bool is_named = node->key ? role_holds_names(parents_role) : node_item_name(node) != NULL;
    if (!is_named) {
        return (Landmark){0};
    }
    Landmark landmark = {.look = hash_content(0, node)};
    uint32_t others = 0;
    for (const Node *sibling = node->parent->first; sibling; sibling = sibling->next) {
        if (sibling == node) {
            landmark.index = others;
        } else if (!sibling->removed) {
            const char *name = node_name(sibling);
            landmark.look = hash_string(landmark.look, name ? name : "");
            others++;
        }
    }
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
    const Node *child = node_item(container, wanted.index);
    const bool fits = child && wanted.look != 0 && landmark_of(lookup, child).look == wanted.look;
    return fits ? node_name(child) : NULL;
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
    if (!is_renamed) {
        return path;
    }
    Text followed = {0};
    address_add_steps(&followed, &address, 0, address.count);
    return arena_take_text(arena, &followed);
}
