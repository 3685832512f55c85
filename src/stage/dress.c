/* Dresses a model as an entity asks: lays its "materials" and "parts" over the model's own, and
 * gathers the nodes that then draw the same thing. */
#include "stage/staging.h"

#include <stdlib.h>

/* Looking for a near name is slow, so it is not done for an error that will not be shown. */
static bool shows_errors(const Staging *staging)
{
    return !diagnostics_is_full(staging->diagnostics, DIAGNOSTIC_ERROR);
}

static void report_missing_material(Staging *staging, const Model *model, const Material *change)
{
    Suggestion search = {.wanted = change->name};
    const size_t count = shows_errors(staging) ? model->materials.count : 0;
    for (size_t i = 0; i < count; i++) {
        suggest_consider(&search, model->materials.items[i].material.name);
    }
    node_key_error(staging->diagnostics, change->record.node, "the model has no material \"%s\"%s",
                   change->name, hint_or_dump(&search));
}

static void report_missing_part(Staging *staging, const Model *model, const Node *node)
{
    Suggestion search = {.wanted = node->key};
    const size_t count = shows_errors(staging) ? model->nodes.count : 0;
    for (size_t i = 0; i < count; i++) {
        suggest_consider(&search, model->nodes.items[i].name);
    }
    node_key_error(staging->diagnostics, node, "the model has no part \"%s\"%s", node->key,
                   hint_or_dump(&search));
}

/* The model's materials, with the entity's changes laid over them. */
static Material *change_materials(Staging *staging, const Model *model, const Placement *placement)
{
    Material *materials = ARENA_NEW(&staging->stage->arena, Material, model->materials.count);
    Map changes = {0};
    Map used = {0};
    for (uint32_t i = 0; i < placement->material_change_count; i++) {
        const Material *change = &placement->material_changes[i];
        map_put(&changes, hash_string(0, change->name), change);
    }
    for (size_t i = 0; i < model->materials.count; i++) {
        materials[i] = model->materials.items[i].material;
        const uint64_t key = hash_string(0, materials[i].name);
        const Material *change = map_get(&changes, key);
        if (change) {
            fields_overlay(&material_table, &materials[i], change);
            materials[i].record.node = change->record.node;
            materials[i].base = change->base;
            map_put(&used, key, change);
        }
    }
    for (uint32_t i = 0; i < placement->material_change_count; i++) {
        const Material *change = &placement->material_changes[i];
        if (!map_get(&used, hash_string(0, change->name))) {
            report_missing_material(staging, model, change);
        }
    }
    map_release(&changes);
    map_release(&used);
    return materials;
}

static void change_part(PartDef *part, const PartDef *change)
{
    part->visible = part->visible && change->visible;
    if (change->material) {
        part->material = change->material;
    }
}

/* What each node gets from the entity's "parts", with its ancestors' changes taken in. */
static PartDef *change_parts(Staging *staging, const Model *model, const Placement *placement)
{
    PartDef *parts = NEW(PartDef, model->nodes.count);
    Map changes = {0};
    Map used = {0};
    for (uint32_t i = 0; i < placement->part_count; i++) {
        const PartDef *change = &placement->parts[i];
        map_put(&changes, hash_string(0, change->record.node->key), change);
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        const bool is_root = i == 0;
        parts[i] = is_root ? (PartDef){.visible = true} : parts[node->parent];
        const uint64_t key = changes.count ? hash_string(0, node->name) : 0;
        const PartDef *change = map_get(&changes, key);
        if (change) {
            change_part(&parts[i], change);
            map_put(&used, key, change);
        }
    }
    for (uint32_t i = 0; i < placement->part_count; i++) {
        const Node *node = placement->parts[i].record.node;
        if (!map_get(&used, hash_string(0, node->key))) {
            report_missing_part(staging, model, node);
        }
    }
    map_release(&changes);
    map_release(&used);
    return parts;
}

Mat4 model_fit(const Model *model, const MeshDef *def)
{
    const float longest = glms_vec3_max(glms_vec3_sub(model->bounds.high, model->bounds.low));
    if (def->fit == 0 || longest == 0) {
        return glms_mat4_identity();
    }
    const float scale = def->fit / longest;
    const Vec3 to_origin = glms_vec3_scale(box_sphere(model->bounds).center, -scale);
    return transform_make(to_origin, VEC3(0, 0, 0), VEC3(scale, scale, scale));
}

/* A primitive, and the places where the model draws it. */
typedef struct Gathered {
    Primitive primitive;
    ARRAY(Mat4) transforms;
} Gathered;

typedef struct Dressing {
    Staging *staging;
    const Model *model;
    const Placement *placement;
    const Material *materials; /* As change_materials gives them. */
    Arena arena;
    Map by_content;
    ARRAY(Gathered *) in_order;
} Dressing;

/* A part's material wins, then a change to the model's own, then the entity's. */
static const Material *choose_material(const Placement *placement, const PartDef *part,
                                       const Material *own)
{
    if (part->material) {
        return part->material;
    }
    const bool own_is_changed = own->record.node != NULL;
    return placement->material && !own_is_changed ? placement->material : own;
}

static void gather(Dressing *dressing, const ModelMesh *mesh, const PartDef *part, Mat4 transform)
{
    const Material *own = &dressing->materials[mesh->material];
    const Material *material = choose_material(dressing->placement, part, own);
    const bool mirrored = transform_mirrors(transform);
    const uintptr_t facts[] = {(uintptr_t)mesh, (uintptr_t)material, mirrored};
    const uint64_t key = HASH_VALUE(0, facts);
    Gathered *gathered = map_get(&dressing->by_content, key);
    if (!gathered) {
        const ModelMaterial *from_model = &dressing->model->materials.items[mesh->material];
        const MaterialRequest request = {.material = material,
                                         .from_model = material == own ? from_model : NULL,
                                         .model_named_at = dressing->placement->mesh->file.node,
                                         .mesh = mesh->mesh};
        gathered = ARENA_NEW(&dressing->arena, Gathered, 1);
        gathered->primitive = (Primitive){.mesh = mesh->mesh,
                                          .material = staging_material(dressing->staging, &request),
                                          .written = material,
                                          .mirrored = mirrored};
        map_put(&dressing->by_content, key, gathered);
        ARRAY_PUSH(dressing->in_order, gathered);
    }
    ARRAY_PUSH(gathered->transforms, transform);
}

/* Gives the primitive its row of the stage's part transforms, and its bounds. */
static Primitive lay_out(Stage *stage, const Gathered *gathered)
{
    Primitive primitive = gathered->primitive;
    primitive.first_part = (uint32_t)stage->parts.count;
    primitive.part_count = (uint32_t)gathered->transforms.count;
    primitive.bounds = box_empty();
    const Box box = box_grow(primitive.mesh->bounds, material_displacement(primitive.material));
    for (size_t i = 0; i < gathered->transforms.count; i++) {
        const Mat4 transform = gathered->transforms.items[i];
        ARRAY_PUSH(stage->parts, transform);
        primitive.bounds = box_union(primitive.bounds, box_transform(box, transform));
    }
    primitive.reach = box_reach(primitive.bounds);
    return primitive;
}

static void warn_if_invisible(Staging *staging, Primitives primitives, const Node *named_at)
{
    for (size_t i = 0; i < primitives.count; i++) {
        const Material *values = &primitives.items[i].material->values;
        if (values->alpha_mode == ALPHA_OPAQUE || material_opacity(values) != 0) {
            return;
        }
    }
    if (primitives.count) {
        const char *name = primitives.items[0].written->name;
        node_warning(staging->diagnostics, named_at,
                     "the model is invisible: its material \"%s\" is fully transparent (opacity 0)",
                     name ? name : "");
    }
}

Primitives staging_dress_model(Staging *staging, const Model *model, const Placement *placement)
{
    Dressing dressing = {.staging = staging,
                         .model = model,
                         .placement = placement,
                         .materials = change_materials(staging, model, placement)};
    PartDef *parts = change_parts(staging, model, placement);
    const Mat4 fit = model_fit(model, placement->mesh);
    for (size_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        const Mat4 transform = glms_mat4_mul(fit, node->model_from_node);
        for (uint32_t mesh = 0; mesh < node->mesh_count && parts[i].visible; mesh++) {
            gather(&dressing, &model->meshes.items[node->meshes[mesh]], &parts[i], transform);
        }
    }

    const size_t count = dressing.in_order.count;
    const Primitives primitives = {.items = ARENA_NEW(&staging->stage->arena, Primitive, count),
                                   .count = count};
    for (size_t i = 0; i < count; i++) {
        primitives.items[i] = lay_out(staging->stage, dressing.in_order.items[i]);
        free(dressing.in_order.items[i]->transforms.items);
    }
    warn_if_invisible(staging, primitives, placement->mesh->file.node);

    free(parts);
    free(dressing.in_order.items);
    map_release(&dressing.by_content);
    arena_release(&dressing.arena);
    return primitives;
}
