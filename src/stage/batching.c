/* Sorts what the entities draw into instanced batches, and bounds them. */
#include "format/limits.h"
#include "scene/extents.h"
#include "stage/puppeteer.h"

/* With more copies than this, a camera frames where they can be, and not where each one is. */
enum { MOST_FRAMED_EXACTLY = 100000 };

/* Two copies cannot touch when they are so many radii apart: two, and a margin for rounding. */
#define DISJOINT_RADII 2.02F

typedef struct Batcher {
    Staging *staging;
    Stage *stage;
    Map batch_indices; /* By what a batch's instances have in common. */
    Map primitives;    /* By mesh and materials. */
    uint64_t instance_count;
} Batcher;

/* Whether an odd number of axes are flipped, in it and its parents. */
static bool entity_mirrors(const Stage *stage, uint32_t index)
{
    const Entity *entities = stage->scene.expansion->entities;
    int flips = 0;
    for (; index != NO_ENTITY; index = entities[index].parent) {
        const Vec3 scale = entities[index].scale;
        flips += (scale.x < 0) + (scale.y < 0) + (scale.z < 0);
    }
    return flips % 2 != 0;
}

/* Whether some copies may be mirrored, and others not. */
static bool mirroring_varies(const Placement *placement)
{
    for (; placement; placement = placement->parent) {
        const Range *range = &placement->copies->vary.ranges[VARY_SCALE];
        for (int axis = 0; axis < 3; axis++) {
            if ((range->low.value[axis] < 0) != (range->high.value[axis] < 0)) {
                return true;
            }
        }
    }
    return false;
}

static Batch *find_batch(Batcher *batcher, const Placement *placement, const Primitive *primitive,
                         bool mirrored)
{
    Stage *stage = batcher->stage;
    const bool casts_shadows = placement->cast_shadows && primitive->casts_shadows;
    const Part *part = &stage->parts.items[primitive->first_part];
    const bool is_posed = part->actor || part->side != SIDE_EITHER;
    const uintptr_t facts[] = {(uintptr_t)primitive->mesh, (uintptr_t)primitive->material, mirrored,
                               casts_shadows, is_posed};
    const uint64_t key = HASH_VALUE(0, facts);
    size_t *index = map_get(&batcher->batch_indices, key);
    if (!index) {
        const Batch batch = {.mesh = primitive->mesh,
                             .material = primitive->material,
                             .def = placement->mesh,
                             .binding = primitive->binding,
                             .mesh_box = box_empty(),
                             .is_posed = is_posed,
                             .mirrored = mirrored,
                             .casts_shadows = casts_shadows,
                             .bounds = box_empty()};
        index = ARENA_NEW(&stage->arena, size_t, 1);
        *index = stage->batches.count;
        ARRAY_PUSH(stage->batches, batch);
        map_put(&batcher->batch_indices, key, index);
    }
    return &stage->batches.items[*index];
}

static void add_range(Arena *arena, Batch *batch, const Primitive *primitive, EntityRange entities,
                      const Placement *placement)
{
    const bool follows_time = batch->is_posed || placement->follows_keys;
    batch->instance_count += entities.count * primitive->part_count;
    InstanceRange *last = batch->last_range;
    const bool follows_last = last && last->first_entity + last->entity_count == entities.first;
    if (follows_last && last->first_part == primitive->first_part &&
        last->follows_time == follows_time && last->is_framed == placement->framed &&
        last->material == primitive->written) {
        last->entity_count += entities.count;
        return;
    }
    InstanceRange *range = ARENA_NEW(arena, InstanceRange, 1);
    *range = (InstanceRange){.first_entity = entities.first,
                             .entity_count = entities.count,
                             .first_part = primitive->first_part,
                             .part_count = primitive->part_count,
                             .material = primitive->written,
                             .follows_time = follows_time,
                             .is_framed = placement->framed};
    if (last) {
        last->next = range;
    } else {
        batch->first_range = range;
    }
    batch->last_range = range;
}

static bool copies_cannot_touch(const Placement *placement, const Primitive *primitive)
{
    if (primitive->part_count != 1) {
        return false;
    }
    const float scale = glms_vec3_max(extent_largest_scale(placement));
    return extent_separation(placement) > DISJOINT_RADII * primitive->reach * scale;
}

static bool material_changes_shadow(const GpuMaterial *material)
{
    const bool shapes_shadow = material_cuts_out(material) || material_moves_vertices(material);
    return material->surface.file || (material->keys && shapes_shadow);
}

/* The entities are all mirrored, or none is. */
static void add_instances(Batcher *batcher, const Placement *placement, const Primitive *primitive,
                          EntityRange entities, Box bounds)
{
    const uint32_t side = batcher->stage->parts.items[primitive->first_part].side;
    const bool mirrored =
        side == SIDE_EITHER ? primitive->mirrored != entity_mirrors(batcher->stage, entities.first)
                            : primitive->skin_mirrors != (side == SIDE_MIRRORED);
    Batch *batch = find_batch(batcher, placement, primitive, mirrored);
    batch->disjoint = !batch->instance_count && copies_cannot_touch(placement, primitive);
    batch->needs_tree |= placement->parent || primitive->first_part || placement->follows_player;
    batch->unbounded |= placement->follows_player || primitive->material->deform.file;
    batch->mesh_box = box_union(batch->mesh_box, primitive->mesh_box);
    batch->bounds = box_union(batch->bounds, bounds);
    add_range(&batcher->stage->arena, batch, primitive, entities, placement);
    batch->moves |= placement->spins || batch->last_range->follows_time || batch->unbounded ||
                    material_changes_shadow(primitive->material);
}

/* Where the entities from `first` on stop being mirrored alike. */
static uint32_t end_of_mirroring(const Stage *stage, uint32_t first, uint32_t end)
{
    const bool mirrored = entity_mirrors(stage, first);
    uint32_t next = first + 1;
    while (next < end && entity_mirrors(stage, next) == mirrored) {
        next++;
    }
    return next;
}

static void add_primitive(Batcher *batcher, const Placement *placement, const Primitive *primitive)
{
    Stage *stage = batcher->stage;
    const Box bounds = extent_sweep(placement, primitive->bounds, primitive->reach);
    stage->bounds = box_union(stage->bounds, bounds);
    if (placement->follows_player) {
        stage->player_bounds = box_union(stage->player_bounds, bounds);
    }
    stage->animated |= placement->spins;

    const bool varies = mirroring_varies(placement);
    const uint32_t end = placement->first + placement->count;
    uint32_t first = placement->first;
    while (first < end) {
        const uint32_t next = varies ? end_of_mirroring(stage, first, end) : end;
        const EntityRange entities = {.first = first, .count = next - first};
        add_instances(batcher, placement, primitive, entities, bounds);
        first = next;
    }
}

static Primitives shape_primitives(Staging *staging, const Placement *placement)
{
    const Mesh *mesh = staging_shape(staging, placement->mesh);
    const MaterialRequest request = {.material = placement->material, .mesh = mesh};
    const GpuMaterial *material = staging_material(staging, &request);
    const float margin = material_displacement(material);
    Primitive *primitive = ARENA_NEW(&staging->stage->arena, Primitive, 1);
    *primitive = (Primitive){.mesh = mesh,
                             .material = material,
                             .written = placement->material,
                             .casts_shadows = true,
                             .part_count = 1,
                             .mesh_box = mesh->bounds,
                             .bounds = box_grow(mesh->bounds, margin),
                             .reach = mesh->reach + margin};
    return (Primitives){.items = primitive, .count = 1};
}

static Primitives model_primitives(Staging *staging, const Placement *placement)
{
    const Model *model = staging_model(staging, placement->mesh);
    return model ? staging_dress_model(staging, model, placement) : (Primitives){0};
}

static uint64_t hash_clip_choice(uint64_t seed, const Animation *animation)
{
    if (!animation) {
        return hash_string(seed, NULL);
    }
    if (node_is(animation->clip, NODE_STRING)) {
        return hash_string(seed, animation->clip->string);
    }
    double index = 0;
    if (animation->clip) {
        node_number(animation->clip, &index);
    }
    return HASH_VALUE(seed, index);
}

/* Entities that name the same mesh and materials share the work of preparing them. */
static const Primitives *primitives_of(Batcher *batcher, const Placement *placement)
{
    const MeshDef *def = placement->mesh;
    const bool is_model = def->form == MESH_FILE;
    const uint64_t mesh_key =
        is_model ? HASH_VALUE(hash_string(0, def->file.path), def->fit) : def->key;
    const void *dress[] = {placement->material, placement->material_changes, placement->parts};
    uint64_t key = HASH_VALUE(mesh_key, dress);
    const ModelOptions *options = placement->model_options;
    if (options) {
        key = hash_string(key, options->variant);
        key = HASH_VALUE(HASH_VALUE(key, options->has_lights), options->light_limit);
        key = HASH_VALUE(key, options->light_limit_track);
        key = hash_clip_choice(hash_clip_choice(key, options->animation), options->walk);
    }
    Primitives *primitives = map_get(&batcher->primitives, key);
    if (!primitives) {
        primitives = ARENA_NEW(&batcher->stage->arena, Primitives, 1);
        *primitives = is_model ? model_primitives(batcher->staging, placement)
                               : shape_primitives(batcher->staging, placement);
        map_put(&batcher->primitives, key, primitives);
    }
    return primitives;
}

/* `local` bounds what the entity draws, in its own space. */
static void add_to_framed_bounds(Stage *stage, const Placement *placement, Box local)
{
    if (!placement->framed || box_is_empty(local)) {
        return;
    }
    if (placement->count > MOST_FRAMED_EXACTLY) {
        const Box swept = extent_sweep(placement, local, box_reach(local));
        stage->framed_bounds = box_union(stage->framed_bounds, swept);
        return;
    }
    for (uint32_t copy = 0; copy < placement->count; copy++) {
        const Mat4 world = entity_transform(&stage->scene, placement->first + copy, &(Moment){0});
        stage->framed_bounds = box_union(stage->framed_bounds, box_transform(local, world));
    }
}

/* Gives the placement parts of its own, which know their actor and their side. */
static void add_with_own_parts(Batcher *batcher, const Placement *placement, Primitive primitive,
                               const Actor *actor, uint32_t side)
{
    Stage *stage = batcher->stage;
    const uint32_t first_part = (uint32_t)stage->parts.count;
    for (uint32_t i = 0; i < primitive.part_count; i++) {
        Part part = primitive.posed_parts ? primitive.posed_parts[i]
                                          : stage->parts.items[primitive.first_part + i];
        part.actor = primitive.posed_parts ? actor : NULL;
        part.side = side;
        ARRAY_PUSH(stage->parts, part);
    }
    primitive.first_part = first_part;
    add_primitive(batcher, placement, &primitive);
}

/* Returns false past the limit. */
static bool add_drawings(Batcher *batcher, const Placement *placement, const Primitive *primitive,
                         const Actor *actor)
{
    const bool flips =
        (primitive->may_flip || extent_may_flip(placement)) && mesh_has_faces(primitive->mesh);
    batcher->instance_count += (uint64_t)placement->count * primitive->part_count * (flips ? 2 : 1);
    if (batcher->instance_count > MAX_ENTITIES) {
        node_error(batcher->staging->diagnostics, placement->node, CODE_LIMIT,
                   "counting each mesh of a model as one, this brings the scene past the limit "
                   "of 20,000,000 entities");
        return false;
    }
    if (flips) {
        add_with_own_parts(batcher, placement, *primitive, actor, SIDE_PLAIN);
        add_with_own_parts(batcher, placement, *primitive, actor, SIDE_MIRRORED);
    } else if (primitive->posed_parts) {
        add_with_own_parts(batcher, placement, *primitive, actor, SIDE_EITHER);
    } else {
        add_primitive(batcher, placement, primitive);
    }
    return true;
}

static bool add_placement(Batcher *batcher, const Placement *placement)
{
    /* A hidden entity's files are still loaded, so that their faults show. */
    const Primitives *primitives = primitives_of(batcher, placement);
    if (!placement->visible) {
        return true;
    }
    const Actor *actor = NULL;
    if (primitives->puppet) {
        actor = staging_add_actor(batcher->staging, placement, primitives->puppet);
        if (!actor) {
            return false;
        }
    }
    Box still = box_empty();
    for (size_t i = 0; i < primitives->count; i++) {
        const Primitive *primitive = &primitives->items[i];
        if (!add_drawings(batcher, placement, primitive, actor)) {
            return false;
        }
        if (!primitive->posed_parts && !placement->follows_keys) {
            still = box_union(still, primitive->bounds);
        }
    }
    add_to_framed_bounds(batcher->stage, placement, still);
    staging_add_model_lights(batcher->staging, placement, primitives, actor);
    return true;
}

void staging_batches(Staging *staging)
{
    Stage *stage = staging->stage;
    Batcher batcher = {.staging = staging, .stage = stage};
    stage->bounds = box_empty();
    stage->framed_bounds = box_empty();
    stage->player_bounds = box_empty();
    ARRAY_PUSH(stage->parts, (Part){.entity_from_mesh = glms_mat4_identity()});
    for (size_t i = 0; i < stage->scene.placements.count; i++) {
        const Placement *placement = stage->scene.placements.items[i];
        if (placement->mesh && !add_placement(&batcher, placement)) {
            break;
        }
    }
    map_release(&batcher.batch_indices);
    map_release(&batcher.primitives);
}
