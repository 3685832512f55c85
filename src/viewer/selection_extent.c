/* What the selection covers: its outline in the picture, and its bounds in the world. */
#include "viewer/selection.h"

#include <stdlib.h>

enum { MOST_OUTLINED_DESCENDANTS = 1000 }; /* As written. Each may cost a draw call. */

/* One mesh of a selected part, where the stage has it. */
typedef struct PartMesh {
    const Batch *batch;
    const InstanceRange *range;
    uint32_t part; /* Among the stage's. */
} PartMesh;

typedef ARRAY(PartMesh) PartMeshes;

/* The set of the part's name, and those under it. */
static Map names_within(const Stage *stage, const Item *part)
{
    const Model *model = stage_model(stage, part->placement->mesh);
    bool *is_within = NEW(bool, model->nodes.count);
    Map names = {0};
    for (uint32_t i = part->model_node; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        is_within[i] = i == part->model_node || is_within[node->parent];
        if (is_within[i] && node->name) {
            map_put(&names, hash_string(0, node->name), node);
        }
    }
    free(is_within);
    return names;
}

/* In one copy of the part's entity. */
static PartMeshes meshes_of_part(const Stage *stage, const Item *part, uint32_t entity)
{
    Map names = names_within(stage, part);
    PartMeshes meshes = {0};
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            const bool has_entity =
                entity >= range->first_entity && entity < range->first_entity + range->entity_count;
            for (uint32_t index = 0; has_entity && index < range->part_count; index++) {
                const PartMesh mesh = {
                    .batch = batch, .range = range, .part = range->first_part + index};
                const char *name = stage->parts.items[mesh.part].name;
                if (name && map_get(&names, hash_string(0, name))) {
                    ARRAY_PUSH(meshes, mesh);
                }
            }
        }
    }
    map_release(&names);
    return meshes;
}

static void outline_part(const Stage *stage, const Item *part, uint32_t entity, Overlay *overlay)
{
    PartMeshes meshes = meshes_of_part(stage, part, entity);
    for (size_t i = 0; i < MIN(meshes.count, MOST_OUTLINED_DESCENDANTS); i++) {
        const Outlined outlined = {.entities = {.first = entity, .count = 1},
                                   .is_one_part = true,
                                   .part = meshes.items[i].part};
        ARRAY_PUSH(overlay->outlined, outlined);
    }
    free(meshes.items);
}

static void outline_range(Overlay *overlay, EntityRange range)
{
    const size_t count = overlay->outlined.count;
    Outlined *last = count > 0 ? &overlay->outlined.items[count - 1] : NULL;
    if (last && !last->is_one_part && last->entities.first + last->entities.count == range.first) {
        last->entities.count += range.count;
    } else {
        ARRAY_PUSH(overlay->outlined, (Outlined){.entities = range});
    }
}

static void outline_descendants(const Scene *scene, const Placement *outer, EntityRange copies,
                                Overlay *overlay)
{
    size_t index = 0;
    while (scene->placements.items[index] != outer) {
        index++;
    }
    for (size_t i = 1; i <= outer->descendants; i++) {
        const Placement *inner = scene->placements.items[index + i];
        const uint32_t to_a_copy = inner->count / outer->count;
        if (inner->mesh) {
            outline_range(overlay, (EntityRange){.first = inner->first +
                                                          (copies.first - outer->first) * to_a_copy,
                                                 .count = copies.count * to_a_copy});
        }
    }
}

void selection_outline(const Selection *selection, Overlay *overlay)
{
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        const EntityRange copies = chosen_entities(chosen);
        if (copies.count == 0) {
            continue;
        }
        if (chosen->item.kind == ITEM_PART) {
            outline_part(selection->stage, &chosen->item, copies.first, overlay);
            continue;
        }
        outline_range(overlay, copies);
        const Placement *placement = chosen->item.placement;
        if (placement->descendants > 0 && placement->descendants <= MOST_OUTLINED_DESCENDANTS) {
            outline_descendants(&selection->stage->scene, placement, copies, overlay);
        }
    }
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

/* A mesh that a pose moves could be anywhere that its entity is. */
static Box part_bounds(const Stage *stage, const Item *item, uint32_t entity, const Moment *moment)
{
    const Mat4 world_from_entity = entity_transform(&stage->scene, entity, moment);
    PartMeshes meshes = meshes_of_part(stage, item, entity);
    Box box = box_empty();
    for (size_t i = 0; i < meshes.count; i++) {
        const PartMesh *mesh = &meshes.items[i];
        const Part *part = &stage->parts.items[mesh->part];
        const Mat4 world_from_mesh = glms_mat4_mul(world_from_entity, part->entity_from_mesh);
        box = box_union(box, part->actor
                                 ? stage_entity_box(stage, mesh->batch, mesh->range, entity, moment)
                                 : box_transform(mesh->batch->mesh_box, world_from_mesh));
    }
    free(meshes.items);
    return box;
}

Box selection_bounds(const Selection *selection, const Moment *moment)
{
    const Stage *stage = selection->stage;
    Box box = box_empty();
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        const EntityRange selected = chosen_entities(chosen);
        if (selected.count > 0 && chosen->item.kind == ITEM_PART) {
            box = box_union(box, part_bounds(stage, &chosen->item, selected.first, moment));
            continue;
        }
        for (size_t batch = 0; selected.count > 0 && batch < stage->batches.count; batch++) {
            box = box_union(box,
                            carried_bounds(stage, &stage->batches.items[batch], selected, moment));
        }
    }
    return box;
}
