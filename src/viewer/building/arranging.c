/* Proposes copies, deletions and new names. */
#include "viewer/building/proposal.h"

#include "scene/values.h"

static bool is_outermost_own(const Selection *selection, const Chosen *chosen)
{
    return selection_is_outermost(selection, chosen) && item_is_users_own(&chosen->item);
}

static bool refuse_if_idle(const Proposal *proposal, const char *verb, Error *error)
{
    if (proposal->ops.count == 0) {
        return FAIL(error, FAULT_INPUT,
                    "select an entity, a light, a material, a mesh or a named camera to %s", verb);
    }
    return true;
}

/* Returns the copy's PATH. `name` may be null. */
static const char *duplicate(Proposal *proposal, const Node *node, const char *name)
{
    const char *list = proposal_path_of(proposal, node->parent);
    const uint32_t index = proposal_append_to(proposal, node->parent);
    proposal_add(proposal, EDIT_DUPLICATE, proposal_path_of(proposal, node), name);
    return name ? proposal_path(proposal, list, name)
                : arena_format(&proposal->arena, "%s.%u", list, index);
}

/* What a light calls the copy of `inner` in the copy of `outer`. Returns false if no name leads
 * there.
 */
static bool add_name_in_copy(Text *out, const Placement *inner, const Placement *outer,
                             const char *copy_name)
{
    if (inner == outer) {
        text_add(out, copy_name);
        return true;
    }
    if (!inner->name || !add_name_in_copy(out, inner->parent, outer, copy_name)) {
        return false;
    }
    text_format(out, "/%s", inner->name);
    return true;
}

/* A lamp's copy has a bulb too. */
static void duplicate_carried_lights(Proposal *proposal, const Placement *outer,
                                     const char *copy_name)
{
    const Scene *scene = proposal->canvas->scene;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        const Node *node = light->def->record.node;
        if (!node || light->copy != 0 || light->parent == NO_ENTITY) {
            continue;
        }
        const Placement *carrier = entity_placement(scene, light->parent);
        if (!placement_is_within(carrier, outer)) {
            continue;
        }
        Text parent = {0};
        if (copy_name && add_name_in_copy(&parent, carrier, outer, copy_name)) {
            const char *name = node_item_name(node);
            const char *path = duplicate(proposal, node,
                                         name ? proposal_new_name(proposal, "lights", name) : NULL);
            proposal_set(proposal, path, "parent", values_quote(&proposal->arena, parent.data));
        } else {
            proposal->remark = "A light was not copied, since an entity above it has no name.";
        }
        text_release(&parent);
    }
}

bool propose_duplicates(Proposal *proposal, Error *error)
{
    const Selection *selection = proposal->selection;
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Item *item = &selection->chosen.items[i].item;
        if (!is_outermost_own(selection, &selection->chosen.items[i])) {
            continue;
        }
        const char *section = item->placement ? "entities" : item->node->parent->key;
        const char *name = item->name ? proposal_new_name(proposal, section, item->name) : NULL;
        proposal_select(proposal, duplicate(proposal, item->node, name));
        if (item->placement) {
            duplicate_carried_lights(proposal, item->placement, name);
        }
    }
    return refuse_if_idle(proposal, "duplicate", error);
}

static void delete_those_of_kind(Proposal *proposal, ItemKind kind)
{
    const Selection *selection = proposal->selection;
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        const bool goes_with_another =
            kind != ITEM_CAMERA && !selection_is_outermost(selection, chosen);
        if (chosen->is_found && chosen->item.kind == kind && item_is_users_own(&chosen->item) &&
            !goes_with_another) {
            proposal_add(proposal, EDIT_DELETE, proposal_path_of(proposal, chosen->item.node),
                         NULL);
            map_put(&proposal->gone, hash_pointer(chosen->item.node), chosen->item.node);
        }
    }
}

/* Lights go before entities, which take others with them and so shift the indices of the rest. */
bool propose_deletion(Proposal *proposal, Error *error)
{
    static const ItemKind order[] = {ITEM_CAMERA, ITEM_LIGHT, ITEM_ENTITY, ITEM_MATERIAL,
                                     ITEM_MESH};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        delete_those_of_kind(proposal, order[i]);
    }
    proposal->changes_selection = true;
    return refuse_if_idle(proposal, "delete", error);
}

bool propose_name(Proposal *proposal, const char *path, const char *name, Error *error)
{
    Item item;
    if (!item_find(proposal->canvas->stage, path, &item) || !item_is_users_own(&item)) {
        return FAIL(error, FAULT_INPUT, "there is no %s to rename", path);
    }
    if (item.name && strcmp(item.name, name) == 0) {
        return true;
    }
    if (!edit_check_name(item.node->parent, name, error)) {
        return false;
    }
    proposal_add(proposal, EDIT_RENAME, path, name);
    const char *list = proposal_path_of(proposal, item.node->parent);
    proposal_note_path_change(proposal, path, proposal_path(proposal, list, name));
    return true;
}
