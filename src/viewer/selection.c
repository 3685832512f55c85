#include "viewer/selection.h"

#include "studio/explain.h"
#include "viewer/form.h"

#include <string.h>

void selection_forget_scene(Selection *selection)
{
    items_release(&selection->items);
    selection->item = NULL;
    text_truncate(&selection->explanation, 0);
}

void selection_forget_path(Selection *selection)
{
    text_truncate(&selection->path, 0);
    selection->item = NULL;
}

void selection_release(Selection *selection)
{
    items_release(&selection->items);
    text_release(&selection->path);
    text_release(&selection->explanation);
    text_release(&selection->clicked_material);
}

void selection_refresh(Selection *selection, const Scene *scene)
{
    if (selection->items.all.count > 0) {
        return;
    }
    items_init(&selection->items, scene);
    selection->item = items_find(&selection->items, text_string(&selection->path));
    selection->times_listed++;
}

void selection_set_path(Selection *selection, const Scene *scene, const char *path)
{
    selection_refresh(selection, scene);
    text_truncate(&selection->path, 0);
    text_add(&selection->path, path);
    selection->copy = ALL_COPIES;
    selection->item = items_find(&selection->items, path);
    selection->was_clicked = false;
    text_truncate(&selection->explanation, 0);
    selection->times_set++;
    trace_line(selection->trace, "selected %s", path);
}

void selection_clear(Selection *selection, const Scene *scene)
{
    selection_set_path(selection, scene, "");
}

void selection_set_entity(Selection *selection, const Scene *scene, uint32_t entity)
{
    const Placement *placement = entity_placement(scene, entity);
    Text path = {0};
    placement_add_path(&path, placement);
    selection_set_path(selection, scene, path.data);
    selection->copy = entity - placement->first;
    text_release(&path);
}

void selection_set_probe(Selection *selection, const Scene *scene, const Probe *probe)
{
    if (probe->entity == NO_ENTITY) {
        selection_clear(selection, scene);
        return;
    }
    selection_set_entity(selection, scene, probe->entity);
    selection->was_clicked = true;
    explain_text(scene, probe, &selection->explanation);
    text_truncate(&selection->clicked_material, 0);
    material_add_path(&selection->clicked_material, entity_placement(scene, probe->entity),
                      probe->material);
}

bool selection_set_copy_name(Selection *selection, const Scene *scene, const char *name)
{
    if (!strchr(name, ']')) {
        return false;
    }
    NameIndex names = {0};
    EntityRange found;
    const bool exists = names_find(&names, scene, name, &found) > 0;
    names_release(&names);
    if (exists) {
        selection_set_entity(selection, scene, found.first);
    }
    return exists;
}

EntityRange selection_entities(const Selection *selection)
{
    if (!selection->item || selection->item->kind != ITEM_ENTITY) {
        return (EntityRange){0};
    }
    const Placement *placement = selection->item->placement;
    if (selection->copy < placement->count) {
        return (EntityRange){.first = placement->first + selection->copy, .count = 1};
    }
    return (EntityRange){.first = placement->first, .count = placement->count};
}

double selection_clock(const Selection *selection, const Scene *scene)
{
    const Item *item = selection->item;
    if (item && item->kind == ITEM_LIGHT) {
        return light_clock(scene, item->light);
    }
    const EntityRange entities = selection_entities(selection);
    return entities.count > 0 ? entity_clock(scene, item->placement, entities.first) : 0;
}

/* Whether the entity or one of its ancestors is in the range. */
static bool is_carried_by(const Scene *scene, uint32_t entity, EntityRange range)
{
    while (entity != NO_ENTITY) {
        if (entity >= range.first && entity < range.first + range.count) {
            return true;
        }
        entity = scene->expansion->entities[entity].parent;
    }
    return false;
}

static Box carried_bounds(const Stage *stage, const Batch *batch, EntityRange selected,
                          const Moment *moment)
{
    Box box = box_empty();
    for (const InstanceRange *range = batch->first_range; range; range = range->next) {
        for (uint32_t i = 0; i < range->entity_count; i++) {
            const uint32_t entity = range->first_entity + i;
            if (is_carried_by(&stage->scene, entity, selected)) {
                box = box_union(box, stage_entity_box(stage, batch, range, entity, moment));
            }
        }
    }
    return box;
}

Box selection_bounds(const Selection *selection, const Stage *stage, const Moment *moment)
{
    const EntityRange selected = selection_entities(selection);
    Box box = box_empty();
    if (selected.count == 0) {
        return box;
    }
    for (size_t i = 0; i < stage->batches.count; i++) {
        box = box_union(box, carried_bounds(stage, &stage->batches.items[i], selected, moment));
    }
    return box;
}
