#include "viewer/building/proposal.h"

#include "viewer/files.h"

#include <stdlib.h>

void proposal_add(Proposal *proposal, EditKind kind, const char *path, const char *value)
{
    const EditOp op = {.kind = kind, .path = path, .value = value};
    ARRAY_PUSH(proposal->ops, edit_op_copy(&proposal->arena, &op));
}

void proposal_set(Proposal *proposal, const char *owner, const char *key, const char *json)
{
    proposal_add(proposal, EDIT_SET, proposal_path(proposal, owner, key), json);
}

void proposal_select(Proposal *proposal, const char *path)
{
    proposal->changes_selection = true;
    ARRAY_PUSH(proposal->selected, path);
}

void proposal_note_path_change(Proposal *proposal, const char *before, const char *after)
{
    const PathChange change = {.before = arena_copy_string(&proposal->arena, before),
                               .after = arena_copy_string(&proposal->arena, after)};
    ARRAY_PUSH(proposal->path_changes, change);
}

uint32_t proposal_append_to(Proposal *proposal, const Node *list)
{
    uint32_t *appended = map_get(&proposal->appended, hash_pointer(list));
    if (!appended) {
        appended = ARENA_NEW(&proposal->arena, uint32_t, 1);
        map_put(&proposal->appended, hash_pointer(list), appended);
    }
    uint32_t index = *appended;
    for (const Node *item = node_first(list); item; item = item->next) {
        index += map_get(&proposal->gone, hash_pointer(item)) ? 0 : 1;
    }
    *appended += 1;
    return index;
}

static bool is_name_taken(Proposal *proposal, const char *section, const char *name)
{
    const Scene *scene = proposal->canvas->scene;
    if (map_get(&proposal->names_taken, hash_string(hash_string(0, section), name))) {
        return true;
    }
    if (words_match(section, "entities")) {
        return names_count(&proposal->entity_names, scene, name) > 0;
    }
    Error ignored;
    return !edit_check_name(node_member(scene->document.root, section), name, &ignored);
}

/* "wall 2" is the stem "wall". */
static size_t stem_size(const char *name)
{
    size_t size = strlen(name);
    while (size > 0 && ascii_is_digit(name[size - 1])) {
        size--;
    }
    const bool has_number = size > 1 && size < strlen(name) && name[size - 1] == ' ';
    return has_number ? size - 1 : strlen(name);
}

const char *proposal_new_name(Proposal *proposal, const char *section, const char *wanted)
{
    Error ignored;
    const char *name = edit_check_name(NULL, wanted, &ignored) ? wanted : "item";
    const char *stem = arena_copy(&proposal->arena, name, stem_size(name));
    for (size_t number = 2; is_name_taken(proposal, section, name); number++) {
        name = arena_format(&proposal->arena, "%s %zu", stem, number);
    }
    map_put(&proposal->names_taken, hash_string(hash_string(0, section), name), proposal);
    return name;
}

const char *proposal_path(Proposal *proposal, const char *owner, const char *name)
{
    Text path = {0};
    text_add(&path, owner);
    path_add_name(&path, name);
    return arena_take_text(&proposal->arena, &path);
}

const char *proposal_path_of(Proposal *proposal, const Node *node)
{
    Text path = {0};
    edit_add_path_without(&path, node, &proposal->gone);
    return arena_take_text(&proposal->arena, &path);
}

const char *proposal_vector(Proposal *proposal, Vec3 value)
{
    Text json = {0};
    text_add_numbers(&json, value.raw, COUNT_OF(value.raw));
    return arena_take_text(&proposal->arena, &json);
}

/* Returns false for an action that adds nothing. */
static bool propose_addition(Proposal *proposal, Action action)
{
    switch (action.kind) {
    case ACTION_ADD_SHAPE:
        propose_shape(proposal, action.choice);
        return true;
    case ACTION_ADD_LIGHT:
        propose_light(proposal, action.choice);
        return true;
    case ACTION_ADD_CAMERA:
        propose_camera(proposal);
        return true;
    case ACTION_ADD_GROUP:
        propose_group(proposal);
        return true;
    case ACTION_ADD_MATERIAL:
        propose_material(proposal);
        return true;
    case ACTION_ADD_GRADIENT_SKY:
        propose_sky(proposal, "{}");
        return true;
    case ACTION_USE_SKY:
        propose_sky(proposal, file_as_json(&proposal->arena, action.text));
        return true;
    default:
        return false;
    }
}

bool proposal_make(Proposal *proposal, Action action, Error *error)
{
    switch (action.kind) {
    case ACTION_USE_FILE:
        return propose_file(proposal, action.text, error);
    case ACTION_DUPLICATE:
        return propose_duplicates(proposal, error);
    case ACTION_DELETE:
        return propose_deletion(proposal, error);
    case ACTION_RENAME:
        return propose_name(proposal, action.path, action.text, error);
    case ACTION_REPARENT:
        return propose_parent(proposal, action.path, error);
    case ACTION_GROUP:
        return propose_new_parent(proposal, error);
    default:
        return propose_addition(proposal, action);
    }
}

void proposal_release(Proposal *proposal)
{
    free(proposal->ops.items);
    free(proposal->selected.items);
    free(proposal->path_changes.items);
    names_release(&proposal->entity_names);
    map_release(&proposal->names_taken);
    map_release(&proposal->gone);
    map_release(&proposal->appended);
    arena_release(&proposal->arena);
}
