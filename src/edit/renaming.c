#include "edit/renaming.h"

#include "scene/values.h"

static Refers kind_of_section(const SceneFile *file, const Node *section)
{
    if (section == file->materials) {
        return REFERS_TO_MATERIAL;
    }
    if (section == file->meshes) {
        return REFERS_TO_MESH;
    }
    if (section == file->cameras) {
        return REFERS_TO_CAMERA;
    }
    return section == file->values ? REFERS_TO_VALUE : REFERS_TO_NOTHING;
}

Renaming renaming_of(const Scene *scene, const Node *target)
{
    const Placement *placement = placement_of_node(scene, target);
    return (Renaming){
        .scene = scene,
        .target = target,
        .kind = placement ? REFERS_TO_ENTITY : kind_of_section(&scene->file, target->parent),
        .placement = placement,
        .lookup.document = &scene->document,
    };
}

void renaming_release(Renaming *renaming)
{
    names_release(&renaming->names);
    lookup_release(&renaming->lookup);
    arena_release(&renaming->arena);
}

/* How many steps of a PATH lead to the target; 0 if it does not go that way. */
static size_t count_steps_to_target(Renaming *renaming, const char *path, Address *out)
{
    Error ignored; /* The scene has been checked. */
    if (!address_parse(&renaming->arena, path, out, &ignored)) {
        return 0;
    }
    Address prefix = *out;
    for (prefix.count = 1; prefix.count <= out->count; prefix.count++) {
        if (lookup_address(&renaming->lookup, &prefix) == renaming->target) {
            return prefix.count;
        }
    }
    return 0;
}

bool renaming_is_named_by(Renaming *renaming, const Reference *reference)
{
    if (reference->kind == REFERS_TO_PATH) {
        Address address;
        return count_steps_to_target(renaming, reference->name, &address) > 0;
    }
    if (reference->kind != renaming->kind) {
        return false;
    }
    if (reference->kind != REFERS_TO_ENTITY) {
        return strcmp(reference->name, renaming->target->key) == 0;
    }
    NameSteps name;
    return names_trace(&renaming->names, renaming->scene, reference->name, &name) &&
           placement_is_within(name.steps[name.count - 1].placement, renaming->placement);
}

static const char *mend_path(Renaming *renaming, const char *path)
{
    Address address;
    const size_t count = count_steps_to_target(renaming, path, &address);
    if (count == 0) {
        return NULL;
    }
    const bool goes_by_index = !renaming->target->key && step_is_index(address.steps[count - 1]);
    Text mended = {0};
    if (renaming->is_moved) {
        text_add(&mended, renaming->new_path);
    } else if (renaming->new_name && !goes_by_index) {
        address_add_steps(&mended, &address, 0, count - 1);
        path_add_name(&mended, renaming->new_name);
    } else {
        return NULL;
    }
    address_add_steps(&mended, &address, count, address.count);
    return arena_take_text(&renaming->arena, &mended);
}

static const char *name_afterwards(const Renaming *renaming, const Placement *placement)
{
    const bool is_renamed = placement == renaming->placement && renaming->new_name;
    return is_renamed ? renaming->new_name : placement->name;
}

static const Placement *parent_afterwards(const Renaming *renaming, const Placement *placement)
{
    const bool is_moved = placement == renaming->placement && renaming->is_moved;
    return is_moved ? renaming->new_parent : placement->parent;
}

/* Whether another entity will have its name. */
static bool is_shared_afterwards(Renaming *renaming, const Placement *placement)
{
    const Placement *changed = renaming->placement;
    const char *name = name_afterwards(renaming, placement);
    size_t count = names_count(&renaming->names, renaming->scene, name);
    if (renaming->new_name && strcmp(name, renaming->new_name) == 0) {
        count++;
    }
    const bool is_copied =
        renaming->is_duplicated && placement != changed && placement_is_within(placement, changed);
    return count > 1 || is_copied;
}

/* A moved entity is no longer found through its old parents. */
static size_t first_step_that_holds(const Renaming *renaming, const NameSteps *name)
{
    for (size_t i = 0; renaming->is_moved && i < name->count; i++) {
        if (name->steps[i].placement == renaming->placement) {
            return i;
        }
    }
    return 0;
}

/* Puts parents in front until the name fits one entity. Returns false if none can. */
static bool add_parents(Renaming *renaming, const Placement *placement, Text *out)
{
    if (!is_shared_afterwards(renaming, placement)) {
        return true;
    }
    const Placement *parent = parent_afterwards(renaming, placement);
    if (!parent || !name_afterwards(renaming, parent) || !add_parents(renaming, parent, out)) {
        return false;
    }
    text_format(out, "%s/", name_afterwards(renaming, parent));
    return true;
}

static const char *mend_entity_name(Renaming *renaming, const Reference *reference,
                                    Diagnostics *diagnostics)
{
    NameSteps name;
    if (!names_trace(&renaming->names, renaming->scene, reference->name, &name)) {
        return NULL;
    }
    const size_t first = first_step_that_holds(renaming, &name);
    Text text = {0};
    const bool is_clear = add_parents(renaming, name.steps[first].placement, &text);
    for (size_t i = first; i < name.count; i++) {
        text_format(&text, "%s%s%s", i > first ? "/" : "",
                    name_afterwards(renaming, name.steps[i].placement), name.steps[i].copy);
    }
    const char *mended = arena_take_text(&renaming->arena, &text);
    if (!is_clear) {
        node_error(diagnostics, reference->node, CODE_EDIT_REFUSED,
                   "this could no longer tell which entity it means, since two would be \"%s\"",
                   mended);
        return NULL;
    }
    return strcmp(mended, reference->name) != 0 ? values_escape(&renaming->arena, mended) : NULL;
}

const char *renaming_mend(Renaming *renaming, const Reference *reference, Diagnostics *diagnostics)
{
    if (reference->kind == REFERS_TO_PATH) {
        return mend_path(renaming, reference->name);
    }
    if (reference->kind != renaming->kind) {
        return NULL;
    }
    if (reference->kind == REFERS_TO_ENTITY) {
        return mend_entity_name(renaming, reference, diagnostics);
    }
    if (!renaming->new_name) {
        return NULL;
    }
    if (strcmp(reference->name, renaming->new_name) == 0) {
        /* It names a shape, or a model's camera. */
        node_error(diagnostics, reference->node, CODE_EDIT_REFUSED,
                   "this would come to mean what is being renamed");
    }
    if (!renaming_is_named_by(renaming, reference)) {
        return NULL;
    }
    const bool is_value = reference->kind == REFERS_TO_VALUE;
    return arena_format(&renaming->arena, "%s%s", is_value ? "$" : "", renaming->new_name);
}
