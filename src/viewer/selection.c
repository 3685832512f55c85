#include "viewer/selection.h"

#include "studio/explain.h"
#include "viewer/forms/form.h"

#include <stdlib.h>
#include <string.h>

/* Looks back through the changes of its PATH, and then forward. */
static bool find_through_changes(const Selection *selection, const char *path, Item *out)
{
    const PathChange *changes = selection->path_changes.items;
    const char *earlier = path;
    for (size_t i = selection->path_changes.count; i > 0; i--) {
        if (strcmp(changes[i - 1].after, earlier) == 0) {
            earlier = changes[i - 1].before;
            if (item_find(selection->stage, earlier, out)) {
                return true;
            }
        }
    }
    const char *later = path;
    for (size_t i = 0; i < selection->path_changes.count; i++) {
        if (strcmp(changes[i].before, later) == 0) {
            later = changes[i].after;
            if (item_find(selection->stage, later, out)) {
                return true;
            }
        }
    }
    return false;
}

static void find_item(const Selection *selection, Chosen *chosen)
{
    chosen->is_found =
        selection->stage && (item_find(selection->stage, chosen->path, &chosen->item) ||
                             find_through_changes(selection, chosen->path, &chosen->item));
}

static const Chosen *last_found(const Selection *selection)
{
    for (size_t i = selection->chosen.count; i > 0; i--) {
        if (selection->chosen.items[i - 1].is_found) {
            return &selection->chosen.items[i - 1];
        }
    }
    return NULL;
}

static void point_at_last(Selection *selection)
{
    const Chosen *last = last_found(selection);
    selection->item = last ? &last->item : NULL;
}

void selection_set_stage(Selection *selection, const Stage *stage)
{
    selection->stage = stage;
    selection->stages_seen++;
    text_truncate(&selection->explanation, 0);
    for (size_t i = 0; i < selection->chosen.count; i++) {
        find_item(selection, &selection->chosen.items[i]);
    }
    point_at_last(selection);
}

static void choose_none(Selection *selection)
{
    for (size_t i = 0; i < selection->chosen.count; i++) {
        free(selection->chosen.items[i].path);
    }
    selection->chosen.count = 0;
    selection->item = NULL;
}

void selection_forget_paths(Selection *selection)
{
    choose_none(selection);
    for (size_t i = 0; i < selection->path_changes.count; i++) {
        free(selection->path_changes.items[i].before);
        free(selection->path_changes.items[i].after);
    }
    selection->path_changes.count = 0;
}

void selection_release(Selection *selection)
{
    selection_forget_paths(selection);
    free(selection->chosen.items);
    free(selection->path_changes.items);
    text_release(&selection->explanation);
    text_release(&selection->clicked_material);
}

static void note_change(Selection *selection, const char *path)
{
    point_at_last(selection);
    selection->was_clicked = false;
    text_truncate(&selection->explanation, 0);
    selection->times_set++;
    trace_line(selection->trace, "selected %s", path);
}

void selection_clear(Selection *selection)
{
    choose_none(selection);
    note_change(selection, "");
}

/* The count, if it is not there. */
static size_t index_of(const Selection *selection, const Item *item)
{
    const uint64_t key = item_key(item);
    size_t index = 0;
    while (index < selection->chosen.count &&
           (!selection->chosen.items[index].is_found ||
            item_key(&selection->chosen.items[index].item) != key)) {
        index++;
    }
    return index;
}

static void choose_copy(Selection *selection, const char *path, uint32_t copy, Choosing choosing)
{
    Chosen added = {.path = memory_copy_string(path), .copy = copy};
    find_item(selection, &added);
    if (choosing == CHOOSE_ALONE) {
        choose_none(selection);
    }
    const size_t count = selection->chosen.count;
    const size_t index = added.is_found ? index_of(selection, &added.item) : count;
    if (index == count) {
        ARRAY_PUSH(selection->chosen, added);
        note_change(selection, added.path);
        return;
    }
    Chosen *dropped = &selection->chosen.items[index];
    free(added.path);
    free(dropped->path);
    memmove(dropped, dropped + 1, (count - index - 1) * sizeof *dropped);
    selection->chosen.count--;
    note_change(selection, "");
}

void selection_choose(Selection *selection, const char *path, Choosing choosing)
{
    choose_copy(selection, path, ALL_COPIES, choosing);
}

void selection_set_path(Selection *selection, const char *path)
{
    selection_choose(selection, path, CHOOSE_ALONE);
}

/* The PATH now belongs to a new thing, so it no longer leads to the one that had it. */
static void forget_changes_from(Selection *selection, const char *path)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->path_changes.count; i++) {
        const PathChange change = selection->path_changes.items[i];
        if (strcmp(change.before, path) == 0) {
            free(change.before);
            free(change.after);
        } else {
            selection->path_changes.items[kept++] = change;
        }
    }
    selection->path_changes.count = kept;
}

void selection_replace(Selection *selection, const char *const *paths, size_t count)
{
    choose_none(selection);
    for (size_t i = 0; i < count; i++) {
        forget_changes_from(selection, paths[i]);
        Chosen added = {.path = memory_copy_string(paths[i]), .copy = ALL_COPIES};
        find_item(selection, &added);
        ARRAY_PUSH(selection->chosen, added);
    }
    note_change(selection, count > 0 ? paths[count - 1] : "");
}

/* `part` may be null. */
static void choose_entity(Selection *selection, uint32_t entity, const char *part,
                          Choosing choosing)
{
    const Placement *placement = entity_placement(&selection->stage->scene, entity);
    Text path = {0};
    placement_add_path(&path, placement);
    if (part) {
        path_add_name(&path, "parts");
        path_add_name(&path, part);
    }
    choose_copy(selection, path.data, entity - placement->first, choosing);
    text_release(&path);
}

void selection_set_probe(Selection *selection, const Probe *probe, Choosing choosing)
{
    if (probe->entity == NO_ENTITY) {
        if (choosing == CHOOSE_ALONE) {
            selection_clear(selection);
        }
        return;
    }
    const Scene *scene = &selection->stage->scene;
    const Placement *placement = entity_placement(scene, probe->entity);
    const Item *last = selection->item;
    const bool has_part = probe->part && probe->part[0] != '\0';
    const bool is_in_model = has_part && last && last->placement == placement;
    const bool is_on_that_part =
        is_in_model && last->kind == ITEM_PART && strcmp(last->name, probe->part) == 0;
    const bool wants_part = choosing == CHOOSE_ALONE ? is_in_model && !is_on_that_part
                                                     : is_in_model && last->kind == ITEM_PART;
    choose_entity(selection, probe->entity, wants_part ? probe->part : NULL, choosing);
    selection->was_clicked = true;
    explain_text(scene, probe, &selection->explanation);
    text_truncate(&selection->clicked_material, 0);
    material_add_path(&selection->clicked_material, placement, probe->material);
}

bool selection_set_copy_name(Selection *selection, const char *name)
{
    if (!strchr(name, ']')) {
        return false;
    }
    NameIndex names = {0};
    EntityRange found;
    const bool exists = names_find(&names, &selection->stage->scene, name, &found) > 0;
    names_release(&names);
    if (exists) {
        choose_entity(selection, found.first, NULL, CHOOSE_ALONE);
    }
    return exists;
}

void selection_note_path_change(Selection *selection, const char *before, const char *after)
{
    forget_changes_from(selection, before);
    const PathChange change = {.before = memory_copy_string(before),
                               .after = memory_copy_string(after)};
    ARRAY_PUSH(selection->path_changes, change);
}

const char *selection_other_path(const Selection *selection, const char *path, Arena *arena)
{
    Item item;
    const bool has_moved = selection->path_changes.count > 0 &&
                           !item_find(selection->stage, path, &item) &&
                           find_through_changes(selection, path, &item);
    return has_moved ? item_path(arena, &item) : NULL;
}

bool selection_has(const Selection *selection, const Item *item)
{
    return index_of(selection, item) < selection->chosen.count;
}

size_t selection_count(const Selection *selection)
{
    size_t count = 0;
    for (size_t i = 0; i < selection->chosen.count; i++) {
        count += selection->chosen.items[i].is_found ? 1 : 0;
    }
    return count;
}

/* The entity that moves the item, or null. */
static const Placement *carrier_of(const Scene *scene, const Item *item)
{
    if (item->kind == ITEM_ENTITY) {
        return item->placement->parent;
    }
    if (item->kind == ITEM_LIGHT && item->light->parent != NO_ENTITY) {
        return entity_placement(scene, item->light->parent);
    }
    const Camera *camera = item->kind == ITEM_CAMERA ? item->record : NULL;
    if (camera && camera->mount.is_on_entity) {
        return entity_placement(scene, camera->mount.entity);
    }
    return item->placement;
}

bool selection_is_outermost(const Selection *selection, const Chosen *chosen)
{
    if (!chosen->is_found) {
        return false;
    }
    const Placement *carrier = carrier_of(&selection->stage->scene, &chosen->item);
    for (; carrier; carrier = carrier->parent) {
        const Item item = item_of_entity(carrier);
        if (selection_has(selection, &item)) {
            return false;
        }
    }
    return true;
}

EntityRange chosen_entities(const Chosen *chosen)
{
    const Placement *placement = chosen->is_found ? chosen->item.placement : NULL;
    if (!placement) {
        return (EntityRange){0};
    }
    if (chosen->copy < placement->count) {
        return (EntityRange){.first = placement->first + chosen->copy, .count = 1};
    }
    return (EntityRange){.first = placement->first, .count = placement->count};
}

double chosen_clock(const Chosen *chosen, const Scene *scene)
{
    if (chosen->item.kind == ITEM_LIGHT) {
        return light_clock(scene, chosen->item.light);
    }
    const EntityRange entities = chosen_entities(chosen);
    return entities.count > 0 ? entity_clock(scene, chosen->item.placement, entities.first) : 0;
}

double selection_clock(const Selection *selection)
{
    const Chosen *last = last_found(selection);
    return last ? chosen_clock(last, &selection->stage->scene) : 0;
}
