/* Sorts what the entities draw into instanced batches, and bounds them. */
#include "format/limits.h"
#include "scene/expand.h"
#include "stage/staging.h"

#include <stdlib.h>

enum { LARGE_BATCH = 1024, TRIANGLES_WORTH_LEVELS = 500000, MOST_FRAMED_EXACTLY = 100000 };

typedef struct Batcher {
    Staging *staging;
    Map batches, pieces;
    uint64_t instance_count;
} Batcher;

bool batch_is_large(const Batch *batch)
{
    return batch->material->values.alpha_mode != ALPHA_BLEND &&
           (batch->instance_count >= LARGE_BATCH || batch->mesh->level_count > 1);
}

/* Where a box in the entity's space can be in the world, for any copy and at any time. */
static Box sweep(const Placement *placement, Box box, float reach)
{
    for (; placement; placement = placement->parent) {
        const Copies *copies = placement->copies;
        const uint32_t changing = 1 << VARY_ROTATION | 1 << VARY_SCALE | 1 << VARY_SPIN;
        if (!vec3_is_zero(placement->local.spin) || copies->ring.count ||
            (copies->varied & changing)) {
            box = box_grow((Box){0}, reach * glms_vec3_max(expand_largest_scale(placement)));
        } else {
            box = box_transform(box, transform_make(VEC3(0, 0, 0), placement->local.rotation,
                                                    placement->local.scale));
        }
        const Box spread = expand_spread(placement);
        box = (Box){glms_vec3_add(box.low, spread.low), glms_vec3_add(box.high, spread.high)};
        reach = box_reach(box);
    }
    return box;
}

static bool entity_mirrors(const Entity *entities, uint32_t index)
{
    bool mirrored = false;
    for (; index != NO_ENTITY; index = entities[index].parent) {
        mirrored ^= (entities[index].scale.x < 0) ^ (entities[index].scale.y < 0) ^
                    (entities[index].scale.z < 0);
    }
    return mirrored;
}

static bool winding_varies(const Placement *placement)
{
    const Range *range = &placement->copies->vary.ranges[VARY_SCALE];
    bool varies = placement->parent && winding_varies(placement->parent);
    for (int axis = 0; axis < 3; axis++) {
        varies |= (range->low.value[axis] < 0) != (range->high.value[axis] < 0);
    }
    return varies;
}

static void add_run(Batcher *batcher, const Placement *placement, const Primitive *piece,
                    EntityRange range, Box bounds)
{
    Stage *stage = batcher->staging->stage;
    const bool mirrored =
        piece->mirrored != entity_mirrors(stage->scene.expansion->entities, range.first);
    const uintptr_t facts[] = {(uintptr_t)piece->mesh, (uintptr_t)piece->look, mirrored,
                               placement->cast_shadows};
    size_t *index = map_get(&batcher->batches, HASH_VALUE(0, facts));
    if (!index) {
        index = ARENA_NEW(&stage->arena, size_t, 1);
        *index = ARRAY_PUSH(stage->batches, (Batch){.mesh = piece->mesh,
                                                    .material = piece->look,
                                                    .def = placement->mesh,
                                                    .mirrored = mirrored,
                                                    .casts_shadows = placement->cast_shadows,
                                                    .bounds = box_empty()});
        map_put(&batcher->batches, HASH_VALUE(0, facts), index);
    }
    Batch *batch = &stage->batches.items[*index];
    batch->disjoint = !batch->instance_count && piece->part_count == 1 &&
                      expand_separation(placement) >
                          2.02F * piece->reach * glms_vec3_max(expand_largest_scale(placement));
    batch->needs_tree |= placement->parent || piece->first_part || placement->follows_player;
    batch->unbounded |= placement->follows_player || piece->look->deform.file;
    batch->bounds = box_union(batch->bounds, bounds);
    batch->instance_count += range.count * piece->part_count;
    InstanceRange *last = batch->last_range;
    if (last && last->first_entity + last->entity_count == range.first &&
        last->first_part == piece->first_part && last->material == piece->material) {
        last->entity_count += range.count;
    } else {
        batch->last_range = ARENA_NEW(&stage->arena, InstanceRange, 1);
        *batch->last_range = (InstanceRange){range.first,       range.count,     piece->first_part,
                                             piece->part_count, piece->material, NULL};
        *(last ? &last->next : &batch->first_range) = batch->last_range;
    }
}

static void add_piece(Batcher *batcher, const Placement *placement, const Primitive *piece)
{
    Stage *stage = batcher->staging->stage;
    const Entity *entities = stage->scene.expansion->entities;
    const Box bounds = sweep(placement, piece->bounds, piece->reach);
    stage->bounds = box_union(stage->bounds, bounds);
    if (placement->follows_player) {
        stage->player_bounds = box_union(stage->player_bounds, bounds);
    }
    stage->animated |= placement->spins;
    const uint32_t end = placement->first + placement->count;
    const bool varies = winding_varies(placement);
    for (uint32_t first = placement->first, next = 0; first < end; first = next) {
        for (next = varies ? first + 1 : end;
             next < end && entity_mirrors(entities, next) == entity_mirrors(entities, first);) {
            next++;
        }
        add_run(batcher, placement, piece, (EntityRange){first, next - first}, bounds);
    }
}

/* Entities that name the same mesh and material share the work of preparing them. */
static const Primitives *pieces_of(Batcher *batcher, const Placement *placement)
{
    Staging *staging = batcher->staging;
    const MeshDef *def = placement->mesh;
    const uintptr_t facts[] = {(uintptr_t)placement->material,
                               (uintptr_t)placement->material_changes, (uintptr_t)placement->parts};
    const uint64_t key = HASH_VALUE(
        def->form == MESH_FILE ? HASH_VALUE(hash_string(0, def->file.path), def->fit) : def->key,
        facts);
    Primitives *pieces = map_get(&batcher->pieces, key);
    if (pieces) {
        return pieces;
    }
    pieces = ARENA_NEW(&staging->stage->arena, Primitives, 1);
    map_put(&batcher->pieces, key, pieces);
    if (def->form == MESH_FILE) {
        const Model *model = staging_model(staging, def);
        *pieces = model ? staging_dress_model(staging, model, placement) : *pieces;
    } else {
        const Mesh *mesh = staging_shape(staging, def);
        const GpuMaterial *look =
            staging_look(staging, placement->material, NULL, mesh, placement->node);
        const float margin = look_displacement(look);
        *pieces = (Primitives){ARENA_NEW(&staging->stage->arena, Primitive, 1), 1};
        pieces->items[0] = (Primitive){mesh,
                                       look,
                                       placement->material,
                                       false,
                                       0,
                                       1,
                                       box_grow(mesh->bounds, margin),
                                       mesh->reach + margin};
    }
    return pieces;
}

static bool add_placement(Batcher *batcher, const Placement *placement)
{
    Stage *stage = batcher->staging->stage;
    const Primitives *pieces = pieces_of(batcher, placement);
    Box local = box_empty();
    for (size_t i = 0; i < pieces->count && placement->visible; i++) {
        if ((batcher->instance_count += (uint64_t)placement->count * pieces->items[i].part_count) >
            MAX_ENTITIES) {
            node_error(batcher->staging->diagnostics, placement->node,
                       "counting each mesh of a model as one, this brings the scene past the limit "
                       "of 20,000,000 entities");
            return false;
        }
        add_piece(batcher, placement, &pieces->items[i]);
        local = box_union(local, pieces->items[i].bounds);
    }
    if (placement->count > MOST_FRAMED_EXACTLY) {
        stage->framed_bounds =
            box_is_empty(local)
                ? stage->framed_bounds
                : box_union(stage->framed_bounds, sweep(placement, local, box_reach(local)));
    }
    for (uint32_t i = 0; i < placement->count && placement->count <= MOST_FRAMED_EXACTLY; i++) {
        stage->framed_bounds =
            box_union(stage->framed_bounds,
                      box_transform(local, entity_transform(&stage->scene, placement->first + i,
                                                            &(Moment){0})));
    }
    return true;
}

/* Large batches follow the small ones, which may then hide them. Ties keep the written order. */
static int compare_batches(const void *left, const void *right)
{
    const Batch *pair[] = {left, right};
    uint64_t ranks[2];
    for (int i = 0; i < 2; i++) {
        ranks[i] = (uint64_t)!pair[i]->material->values.depth_test << 63 |
                   (uint64_t)batch_is_large(pair[i]) << 62 |
                   (uint64_t)pair[i]->material->index << 32 | pair[i]->first_instance;
    }
    return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

static void order_batches(Staging *staging)
{
    Stage *stage = staging->stage;
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        const uint64_t triangles = batch->mesh->indices.count / 3;
        const GpuMaterial *look = batch->material;
        const bool fixed = batch->mesh->lines || batch->mesh->colored || look->deform.file ||
                           look_displacement(look) > 0 || look->values.alpha_mode == ALPHA_BLEND ||
                           look->values.wireframe || stage->scene.file.render.wireframe;
        if (stage->scene.file.render.lod && !fixed && triangles >= 64 &&
            triangles * batch->instance_count >= TRIANGLES_WORTH_LEVELS) {
            batch->mesh = staging_levels(staging, batch->mesh, batch->def);
        }
        batch->first_instance = (uint32_t)i;
    }
    if (stage->batches.count) {
        qsort(stage->batches.items, stage->batches.count, sizeof(Batch), compare_batches);
    }
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        batch->first_instance = stage->instance_count;
        stage->instance_count += batch->instance_count;
        for (const InstanceRange *run = batch->first_range; run; run = run->next) {
            stage->layout_key =
                hash_bytes(stage->layout_key, run, offsetof(InstanceRange, material));
        }
    }
}

void staging_batches(Staging *staging)
{
    Stage *stage = staging->stage;
    Batcher batcher = {.staging = staging};
    stage->bounds = stage->framed_bounds = stage->player_bounds = box_empty();
    ARRAY_PUSH(stage->parts, glms_mat4_identity());
    for (size_t i = 0; i < stage->scene.placements.count; i++) {
        if (stage->scene.placements.items[i]->mesh &&
            !add_placement(&batcher, stage->scene.placements.items[i])) {
            break;
        }
    }
    order_batches(staging);
    map_release(&batcher.batches);
    map_release(&batcher.pieces);
}
