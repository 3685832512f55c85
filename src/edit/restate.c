#include "edit/restate.h"

#include "scene/values.h"

#include <string.h>

static bool names_file(const Node *value, Role role)
{
    return role_names_file(role, value) && !values_reference(value) && *value->string;
}

static void add_path(Text *out, const Node *value, const char *folder)
{
    Arena arena = {0};
    const char *path = path_relative(&arena, folder, values_path(&arena, value));
    Text escaped = {0};
    for (const char *c = path; *c; c++) {
        const bool is_special = *c == '$' && (c == path || c[1] == '$');
        text_add(&escaped, is_special ? "$" : "");
        text_add_bytes(&escaped, c, 1);
    }
    text_add_json(out, text_string(&escaped));
    text_release(&escaped);
    arena_release(&arena);
}

bool member_is_outranked(const Node *member, Role role)
{
    const Node *rival = role_rival_of(role, member);
    return rival && node_written_order(rival) > node_written_order(member);
}

static bool counts(const Node *child, Role container_role)
{
    return !child->removed &&
           !member_is_outranked(child, role_of_child(container_role, child->key));
}

static void add_value(Text *out, const Node *value, Role role, const char *folder);

static void add_container(Text *out, const Node *container, Role role, const char *folder)
{
    const bool is_object = container->type == NODE_OBJECT;
    const char *padding = is_object ? " " : "";
    bool is_empty = true;
    text_add(out, is_object ? "{" : "[");
    for (const Node *child = container->first; child; child = child->next) {
        if (!counts(child, role)) {
            continue;
        }
        text_add(out, is_empty ? padding : ", ");
        if (is_object) {
            text_add_json(out, child->key);
            text_add(out, ": ");
        }
        add_value(out, child, role_of_child(role, child->key), folder);
        is_empty = false;
    }
    text_add(out, is_empty ? "" : padding);
    text_add(out, is_object ? "}" : "]");
}

static void add_value(Text *out, const Node *value, Role role, const char *folder)
{
    if (value->type == NODE_LIST || value->type == NODE_OBJECT) {
        add_container(out, value, role, folder);
    } else if (strcmp(folder, value->source->folder) != 0 && names_file(value, role)) {
        add_path(out, value, folder);
    } else {
        text_add_bytes(out, value->source->text + value->start, value->end - value->start);
    }
}

const char *restate_value(Arena *arena, const Node *value, Role role, const char *folder)
{
    Text text = {0};
    add_value(&text, value, role, folder);
    return arena_take_text(arena, &text);
}

static bool same_string(const Node *a, const Node *b, Role role)
{
    const bool same_folder = strcmp(a->source->folder, b->source->folder) == 0;
    if (same_folder || !names_file(a, role) || !names_file(b, role)) {
        return strcmp(a->string, b->string) == 0;
    }
    Arena arena = {0};
    const bool same = paths_match(values_path(&arena, a), values_path(&arena, b));
    arena_release(&arena);
    return same;
}

static bool same_number(const Node *a, const Node *b)
{
    const size_t size = a->end - a->start;
    if (size == b->end - b->start &&
        memcmp(a->source->text + a->start, b->source->text + b->start, size) == 0) {
        return true;
    }
    double first = 0;
    double second = 0;
    return node_number(a, &first) && node_number(b, &second) && first == second;
}

/* What pairs a child with one of another container: its key or name, or else its turn. */
static uint64_t pairing_key(const Node *child, Role role, uint64_t *turn)
{
    if (child->key) {
        return role_key_hash(role, 0, child->key);
    }
    const char *name = role_holds_items(role) ? node_item_name(child) : NULL;
    if (name) {
        return hash_string(0, name);
    }
    ++*turn;
    return hash_bytes(1, turn, sizeof *turn);
}

static const Node *next_that_counts(const Node *child, Role role)
{
    while (child && !counts(child, role)) {
        child = child->next;
    }
    return child;
}

static bool same_children_in_any_order(const Node *a, const Node *b, Role role)
{
    Map others = {0};
    size_t unpaired = 0;
    uint64_t turn = 0;
    for (; b; b = next_that_counts(b->next, role)) {
        map_put(&others, pairing_key(b, role, &turn), b);
        unpaired++;
    }
    turn = 0;
    for (; a; a = next_that_counts(a->next, role)) {
        const Node *other = map_get(&others, pairing_key(a, role, &turn));
        if (!other || !values_mean_the_same(a, other, role_of_child(role, a->key))) {
            break;
        }
        unpaired--;
    }
    map_release(&others);
    return !a && !unpaired;
}

static bool same_children(const Node *first, const Node *second, Role role)
{
    /* They nearly always stand in the same order, which needs no table. */
    const Node *a = next_that_counts(first->first, role);
    const Node *b = next_that_counts(second->first, role);
    uint64_t a_turn = 0;
    uint64_t b_turn = 0;
    while (a && b && pairing_key(a, role, &a_turn) == pairing_key(b, role, &b_turn)) {
        if (!values_mean_the_same(a, b, role_of_child(role, a->key))) {
            return false;
        }
        a = next_that_counts(a->next, role);
        b = next_that_counts(b->next, role);
    }
    return same_children_in_any_order(a, b, role);
}

bool values_mean_the_same(const Node *a, const Node *b, Role role)
{
    if (a->type != b->type) {
        return false;
    }
    switch (a->type) {
    case NODE_BOOL:
        return a->truth == b->truth;
    case NODE_NUMBER:
        return same_number(a, b);
    case NODE_STRING:
        return same_string(a, b, role);
    case NODE_LIST:
    case NODE_OBJECT:
        return same_children(a, b, role);
    default:
        return true;
    }
}
