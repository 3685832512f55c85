#include "scene/merge.h"

static uint64_t child_key(const Node *container, bool exact, const char *name)
{
    const uint64_t seed = HASH_VALUE((uintptr_t)container, container->generation);
    return exact ? hash_string(seed, name) : word_hash(seed, name);
}

static const char *child_name(const Node *child)
{
    return child->key ? child->key : node_item_name(child);
}

static const char *mesh_form(const Node *mesh)
{
    const Node *shape = node_member(mesh, "shape");
    if (node_is(shape, NODE_STRING)) {
        return shape->string;
    }
    if (node_is(node_member(mesh, "file"), NODE_STRING)) {
        return "file";
    }
    return node_is(node_member(mesh, "positions"), NODE_LIST) ? "positions" : NULL;
}

static bool merges(const Node *base, const Node *later)
{
    if (base->type != later->type) {
        return false;
    }
    if (base->type != NODE_OBJECT) {
        return node_holds_items(base);
    }
    const char *old_form = mesh_form(base), *new_form = mesh_form(later);
    return !old_form || !new_form || words_match(old_form, new_form);
}

static bool asks_removal(const Node *item)
{
    const Node *remove = item->key ? NULL : node_member(item, "remove");
    return node_is(remove, NODE_BOOL) && remove->truth;
}

static void merge_children(Merger *merger, Node *base, const Node *later)
{
    const bool exact = base->type == NODE_LIST || node_holds_names(base);
    const uint32_t order = later->source->order;
    for (const Node *old = base->indexed ? NULL : base->first; old; old = old->next) {
        if (child_name(old) && !old->removed) {
            map_put(&merger->children, child_key(base, exact, child_name(old)), old);
        }
    }
    base->indexed = true;
    for (Node *child = later->first, *next = NULL; child; child = next) {
        next = child->next;
        if (child->removed) {
            continue;
        }
        const char *name = child_name(child);
        const uint64_t key = name ? child_key(base, exact, name) : 0;
        Node *old = name ? map_get(&merger->children, key) : NULL;
        child->merged_order = order;
        if (!old || old->removed || old->merged_order == order) {
            /* A name that one file gives twice stays twice, for the reader to report. */
            node_append(base, child);
            if (name) {
                map_put(&merger->children, key, child);
            }
        } else if (asks_removal(child)) {
            old->removed = true;
        } else if (merges(old, child)) {
            old->merged_order = order;
            merge_children(merger, old, child);
        } else {
            child->parent = base;
            child->next = old->next;
            *old = *child;
            for (Node *adopted = node_first(old); adopted; adopted = adopted->next) {
                adopted->parent = old;
            }

            old->generation = order;
        }
    }
}

Node *merge_file(Merger *merger, Node *base, Node *later)
{
    if (!base) {
        return later;
    }
    merge_children(merger, base, later);
    base->source = later->source; /* Messages about the whole scene point at the opened file. */
    base->start = later->start;
    base->end = later->end;
    return base;
}

void merge_finish(Node *node, Diagnostics *diagnostics)
{
    Node *child = node_first(node);
    if (!child) {
        return;
    }
    const bool items = node_holds_items(node);
    node->first = node->last = NULL;
    node->count = 0;
    for (Node *next = NULL; child; child = next) {
        next = child->next;
        /* In a test's "set", null is a value to set. */
        if (child->removed || (child->key && child->type == NODE_NULL &&
                               !(node->key && words_match(node->key, "set")))) {
            continue;
        }
        node_append(node, child);
        if (items && asks_removal(child)) {
            node_error(diagnostics, child,
                       "there is nothing to remove: no earlier file has an item of this name");
            node_member(child, "remove")->truth = false;
        }
        merge_finish(child, diagnostics);
    }
}
