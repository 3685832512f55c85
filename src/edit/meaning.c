#include "edit/meaning.h"

#include "scene/values.h"

#include <string.h>

enum { UNNAMED_SEED = 1 }; /* Keeps the hashes of positions apart from those of names. */

bool value_is_path(const Node *value, Role role)
{
    return role_names_file(role, value) && !values_reference(value) && value->string[0] != '\0';
}

bool member_is_outranked(const Node *member, Role role)
{
    const Node *rival = role_rival_of(role, member);
    return rival && node_written_order(rival) > node_written_order(member);
}

bool child_has_effect(const Node *child, Role container_role)
{
    if (child->removed) {
        return false;
    }
    return !member_is_outranked(child, role_of_child(container_role, child->key));
}

static bool same_string(const Node *a, const Node *b, Role role)
{
    const bool same_folder = strcmp(a->source->folder, b->source->folder) == 0;
    if (same_folder || !value_is_path(a, role) || !value_is_path(b, role)) {
        return strcmp(a->string, b->string) == 0;
    }
    Arena arena = {0};
    const bool same = paths_match(values_path(&arena, a), values_path(&arena, b));
    arena_release(&arena);
    return same;
}

static bool same_spelling(const Node *a, const Node *b)
{
    const size_t size = a->end - a->start;
    if (size != b->end - b->start) {
        return false;
    }
    return memcmp(a->source->text + a->start, b->source->text + b->start, size) == 0;
}

static bool same_number(const Node *a, const Node *b)
{
    if (same_spelling(a, b)) {
        return true; /* Decoding is slow. */
    }
    double first = 0;
    double second = 0;
    return node_number(a, &first) && node_number(b, &second) && first == second;
}

/* The first child from this one on that has an effect, or null. */
static const Node *skip_idle(const Node *child, Role container_role)
{
    while (child && !child_has_effect(child, container_role)) {
        child = child->next;
    }
    return child;
}

/* What pairs a child with one of another container: its key or its name, or else its position among
 * those that have neither, which `unnamed_count` keeps. */
static uint64_t pairing_key(const Node *child, Role container_role, uint64_t *unnamed_count)
{
    if (child->key) {
        return role_key_hash(container_role, 0, child->key);
    }
    const char *name = role_holds_items(container_role) ? node_item_name(child) : NULL;
    if (name) {
        return hash_string(0, name);
    }
    *unnamed_count += 1;
    return HASH_VALUE(UNNAMED_SEED, *unnamed_count);
}

/* Compares two containers' children, from `a` and from `b` on. */
static bool same_children_in_any_order(const Node *a, const Node *b, Role role)
{
    Map partners = {0};
    size_t unpaired = 0;
    uint64_t unnamed_in_b = 0;
    for (; b; b = skip_idle(b->next, role)) {
        map_put(&partners, pairing_key(b, role, &unnamed_in_b), b);
        unpaired++;
    }
    bool same = true;
    uint64_t unnamed_in_a = 0;
    for (; a; a = skip_idle(a->next, role)) {
        const Node *partner = map_get(&partners, pairing_key(a, role, &unnamed_in_a));
        if (!partner || !values_mean_the_same(a, partner, role_of_child(role, a->key))) {
            same = false;
            break;
        }
        unpaired--;
    }
    map_release(&partners);
    return same && unpaired == 0;
}

static bool same_children(const Node *first, const Node *second, Role role)
{
    /* They nearly always stand in the same order, which needs no table. */
    const Node *a = skip_idle(first->first, role);
    const Node *b = skip_idle(second->first, role);
    uint64_t unnamed_in_a = 0;
    uint64_t unnamed_in_b = 0;
    while (a && b) {
        const uint64_t a_key = pairing_key(a, role, &unnamed_in_a);
        const uint64_t b_key = pairing_key(b, role, &unnamed_in_b);
        if (a_key != b_key) {
            break;
        }
        if (!values_mean_the_same(a, b, role_of_child(role, a->key))) {
            return false;
        }
        a = skip_idle(a->next, role);
        b = skip_idle(b->next, role);
    }
    return same_children_in_any_order(a, b, role);
}

bool values_mean_the_same(const Node *a, const Node *b, Role role)
{
    if (a->type != b->type) {
        return false;
    }
    switch ((NodeType)a->type) {
    case NODE_BOOL:
        return a->truth == b->truth;
    case NODE_NUMBER:
        return same_number(a, b);
    case NODE_STRING:
        return same_string(a, b, role);
    case NODE_LIST:
    case NODE_OBJECT:
        return same_children(a, b, role);
    case NODE_NULL:
        break;
    }
    return true;
}
