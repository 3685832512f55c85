/* Plans the two operations that write an item again: a duplicate beside it, or a move to another
 * parent. Either goes last in its list, so that no index of an unnamed item changes for it. */
#include "edit/restructure.h"

#include "scene/values.h"
#include "syntax/json.h"

static void add_index(Text *path, uint32_t index)
{
    text_format(path, ".%u", index);
}

static uint32_t count_before(const Node *list, const Node *end, const Map *gone)
{
    uint32_t count = 0;
    for (const Node *item = node_first(list); item != end; item = item->next) {
        count += map_get(gone, hash_pointer(item)) ? 0 : 1;
    }
    return count;
}

void edit_add_path_without(Text *out, const Node *node, const Map *gone)
{
    if (!node->parent) {
        return;
    }
    edit_add_path_without(out, node->parent, gone);
    if (node_name(node)) {
        path_add_name(out, node_name(node));
    } else {
        add_index(out, count_before(node->parent, node, gone));
    }
}

/* Of a new last child of `owner`'s member `key`. `name` may be null. */
static const char *new_child_path(Plan *plan, const Node *owner, const char *key, const char *name,
                                  const Map *gone)
{
    Text path = {0};
    edit_add_path_without(&path, owner, gone);
    path_add_name(&path, key);
    if (name) {
        path_add_name(&path, name);
    } else {
        add_index(&path, count_before(node_member(owner, key), NULL, gone));
    }
    return arena_take_text(&plan->arena, &path);
}

/* `name` is null to keep the one that it has. A "$name" that stands for the item is written out. */
static const char *restate_with_name(Plan *plan, const char *name)
{
    const Node *original = plan->written;
    Node *copy = ARENA_NEW(&plan->arena, Node, 1);
    *copy = (Node){.key = original->key, .parent = original->parent};
    node_copy_over(&plan->arena, copy, lookup_follow(&plan->in_merged, original));
    Node *old_name = node_member(copy, "name");
    if (name && old_name && !original->key) {
        node_copy_over(&plan->arena, old_name,
                       json_try(&plan->arena, "", values_quote(&plan->arena, name)));
    }
    return plan_restate(plan, copy);
}

bool plan_duplicate(Plan *plan)
{
    const char *name = plan->op->value;
    const Node *container = plan->target->parent;
    if (!name && node_name(plan->target)) {
        plan_refuse(plan, "the copy needs a name of its own");
        return false;
    }
    if (name && !plan_check_name(plan, container, name)) {
        return false;
    }
    const Map none = {0};
    plan->paste_path = new_child_path(plan, container->parent, container->key, name, &none);
    plan_assign(plan, plan->paste_path, restate_with_name(plan, name));
    const bool has_name_inside = name && !plan->written->key;
    plan->clipping = clipping_of_value(&plan->arena, plan->written,
                                       has_name_inside ? values_quote(&plan->arena, name) : NULL);
    plan->renaming.is_duplicated = true;
    return true;
}

/* Fills in the renaming's new parent. */
static bool find_new_parent(Plan *plan)
{
    Renaming *renaming = &plan->renaming;
    if (!renaming->placement) {
        plan_refuse(plan, "only an entity can be moved to another parent");
        return false;
    }
    renaming->is_moved = true;
    if (!plan->op->value) {
        return true;
    }
    const Node *node = lookup_path(&plan->in_scene, plan->op->value);
    renaming->new_parent = placement_of_node(&plan->scene, node);
    if (!renaming->new_parent) {
        plan_refuse(plan, "there is no entity %s to move it to", plan->op->value);
        return false;
    }
    if (placement_is_within(renaming->new_parent, renaming->placement)) {
        plan_refuse(plan, "an entity cannot be put inside itself");
        return false;
    }
    return true;
}

bool plan_move(Plan *plan)
{
    if (!find_new_parent(plan)) {
        return false;
    }
    Renaming *renaming = &plan->renaming;
    const Placement *parent = renaming->new_parent;
    const Node *owner = parent ? parent->node : plan->scene.document.root;
    const char *key = parent ? "children" : "entities";
    const char *name = renaming->placement->name;
    if (parent == renaming->placement->parent) {
        renaming->is_moved = false;
        return true;
    }
    if (name && !plan_check_name(plan, node_member(owner, key), name)) {
        return false;
    }

    /* The new item is added while the old one is still there. */
    Map gone = {0};
    plan_assign(plan, new_child_path(plan, owner, key, name, &gone), restate_with_name(plan, NULL));
    plan_removal(plan);
    map_put(&gone, hash_pointer(plan->target), plan->target);
    plan->paste_path = new_child_path(plan, owner, key, name, &gone);
    renaming->new_path = plan->paste_path;
    map_release(&gone);

    const bool leaves_its_file = plan_may_change(plan, plan->written->source);
    plan->clipping = leaves_its_file ? clipping_with_comments(&plan->arena, plan->written)
                                     : clipping_of_value(&plan->arena, plan->written, NULL);
    return true;
}
