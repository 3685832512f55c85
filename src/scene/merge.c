#include "scene/merge.h"

#include "scene/value_roles.h"

/* A later file's definition of a named value. How it merges depends on what the value is used as,
 * so it waits until the rest of the scene has been merged. */
typedef struct Redefinition {
    Node *node;
    struct Redefinition *next;
    struct Redefinition *last; /* In the first of a list. */
} Redefinition;

typedef struct Merger {
    Arena arena;
    Map children;      /* By container and name. */
    Map redefinitions; /* By the first definition. */
} Merger;

static uint64_t child_key(const Node *container, Role role, const char *name)
{
    const uint64_t seed = HASH_VALUE((uintptr_t)container, container->generation);
    return container->type == NODE_LIST ? hash_string(seed, name) : role_key_hash(role, seed, name);
}

static const char *child_name(const Node *child)
{
    return child->key ? child->key : node_item_name(child);
}

bool merge_combines(Role role, const Node *value)
{
    return value->type == NODE_OBJECT || (value->type == NODE_LIST && role_holds_items(role));
}

static bool merges(Role role, const Node *base, const Node *later)
{
    if (base->type != later->type || !merge_combines(role, base)) {
        return false;
    }
    const char *old_kind = role_kind_of(role, base);
    const char *new_kind = role_kind_of(role, later);
    return !old_kind || !new_kind || words_match(old_kind, new_kind);
}

bool merge_asks_removal(const Node *item)
{
    const Node *remove = item->key ? NULL : node_member(item, "remove");
    return node_is(remove, NODE_BOOL) && remove->truth;
}

static void merge_children(Merger *merger, Role role, Node *base, const Node *later);

static void merge_value(Merger *merger, Role role, Node *old, Node *later)
{
    const uint32_t order = later->source->order;
    if (merges(role, old, later)) {
        merge_children(merger, role, old, later);
    } else {
        later->parent = old->parent;
        later->next = old->next;
        *old = *later;
        old->generation = order;
        for (Node *adopted = node_first(old); adopted; adopted = adopted->next) {
            adopted->parent = old;
        }
    }
    old->merged_order = order;
}

static void defer_redefinition(Merger *merger, const Node *definition, Node *later)
{
    Redefinition *added = ARENA_NEW(&merger->arena, Redefinition, 1);
    added->node = later;
    Redefinition *first = map_get(&merger->redefinitions, HASH_VALUE(0, definition));
    if (first) {
        first->last->next = added;
    } else {
        first = added;
        map_put(&merger->redefinitions, HASH_VALUE(0, definition), first);
    }
    first->last = added;
}

static void merge_redefinitions(void *context, Node *definition, Role role)
{
    Merger *merger = context;
    Redefinition *later = map_get(&merger->redefinitions, HASH_VALUE(0, definition));
    for (; later && later->node; later = later->next) {
        merge_value(merger, role, definition, later->node);
        later->node = NULL;
    }
}

static void index_children(Merger *merger, Role role, Node *container)
{
    for (const Node *child = container->first; child; child = child->next) {
        if (child_name(child) && !child->removed) {
            map_put(&merger->children, child_key(container, role, child_name(child)), child);
        }
    }
    container->indexed = true;
}

static void merge_child(Merger *merger, Role role, Node *base, Node *child)
{
    const char *name = child_name(child);
    const uint64_t key = name ? child_key(base, role, name) : 0;
    Node *old = name ? map_get(&merger->children, key) : NULL;
    child->merged_order = child->source->order;
    /* A name that one file gives twice stays twice, for the reader to report. */
    if (!old || old->removed || old->merged_order == child->merged_order) {
        node_append(base, child);
        if (name) {
            map_put(&merger->children, key, child);
        }
    } else if (merge_asks_removal(child)) {
        old->removed = true;
    } else if (role_holds_values(role)) {
        defer_redefinition(merger, old, child);
    } else {
        merge_value(merger, role_of_child(role, child->key), old, child);
    }
}

static void merge_children(Merger *merger, Role role, Node *base, const Node *later)
{
    if (!base->indexed) {
        index_children(merger, role, base);
    }
    Node *child = later->first;
    while (child) {
        Node *next = child->next;
        if (!child->removed) {
            merge_child(merger, role, base, child);
        }
        child = next;
    }
}

void merge_files(Document *document, Node *const *roots, size_t count)
{
    Merger merger = {0};
    Node *root = roots[0];
    for (size_t i = 1; i < count; i++) {
        merge_children(&merger, role_of_root(&document->value_roles), root, roots[i]);
    }
    /* Messages about the whole scene point at the opened file. */
    root->source = roots[count - 1]->source;
    root->start = roots[count - 1]->start;
    root->end = roots[count - 1]->end;
    document->root = root;

    value_roles_find(document, merge_redefinitions, &merger);
    const Role unused = {.value_roles = &document->value_roles};
    for (Node *value = node_first(node_member(root, "values")); value; value = value->next) {
        merge_redefinitions(&merger, value, unused);
    }
    map_release(&merger.children);
    map_release(&merger.redefinitions);
    arena_release(&merger.arena);
}

static bool is_dropped(const Document *document, const Node *child)
{
    if (child->removed) {
        return true;
    }
    return child->key && child->type == NODE_NULL &&
           !role_holds_assignments(role_of_node(&document->value_roles, child->parent));
}

void merge_finish(const Document *document, Node *node, Diagnostics *diagnostics)
{
    Node *child = node_first(node);
    if (!child) {
        return;
    }
    node->first = node->last = NULL;
    node->count = 0;
    for (Node *next = NULL; child; child = next) {
        next = child->next;
        if (is_dropped(document, child)) {
            continue;
        }
        node_append(node, child);
        if (merge_asks_removal(child) &&
            role_holds_items(role_of_node(&document->value_roles, node))) {
            node_error(diagnostics, child,
                       "there is nothing to remove: no earlier file has an item of this name");
            node_member(child, "remove")->truth = false;
        }
        merge_finish(document, child, diagnostics);
    }
}
