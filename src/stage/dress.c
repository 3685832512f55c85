/* Dresses a model as an entity asks: lays its "variant", "materials" and "parts" over the model's
 * own, and gathers the nodes that then draw the same thing. */
#include "stage/staging.h"

#include <stdlib.h>
#include <string.h>

#define NO_VARIANT UINT32_MAX

static void report_missing_material(Staging *staging, const Model *model, const Material *change)
{
    Suggestion search = {.wanted = change->name};
    const size_t count = staging_shows_errors(staging) ? model->materials.count : 0;
    for (size_t i = 0; i < count; i++) {
        suggest_consider(&search, model->materials.items[i].material.name);
    }
    node_key_error(staging->diagnostics, change->record.node, "the model has no material \"%s\"%s",
                   change->name, hint_or_dump(&search));
}

static void change_material(Staging *staging, Material *material, const Material *change)
{
    fields_overlay(&material_table, material, change);
    material->record.node = change->record.node;
    material->base = change->base;
    if (material->shading != SHADING_PBR && material_has_layers(change)) {
        node_warning(staging->diagnostics, change->record.node,
                     "the material \"%s\" is %s, which has no layers; add \"shading\": \"pbr\"",
                     material->name, shading_words[material->shading]);
    }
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
    const Material *to_the_rest = map_get(&changes, hash_string(0, "*"));
    for (size_t i = 0; i < model->materials.count; i++) {
        materials[i] = model->materials.items[i].material;
        const uint64_t key = hash_string(0, materials[i].name);
        const Material *change = map_get(&changes, key);
        if (change) {
            change_material(staging, &materials[i], change);
            map_put(&used, key, change);
        } else if (to_the_rest) {
            change_material(staging, &materials[i], to_the_rest);
        }
    }
    for (uint32_t i = 0; i < placement->material_change_count; i++) {
        const Material *change = &placement->material_changes[i];
        if (change != to_the_rest && !map_get(&used, hash_string(0, change->name))) {
            report_missing_material(staging, model, change);
        }
    }
    map_release(&changes);
    map_release(&used);
    return materials;
}

static uint32_t find_variant(Staging *staging, const Model *model, const Placement *placement)
{
    const char *name = placement->model_options ? placement->model_options->variant : NULL;
    if (!name) {
        return NO_VARIANT;
    }
    for (uint32_t i = 0; i < model->variants.count; i++) {
        if (strcmp(model->variants.items[i], name) == 0) {
            return i;
        }
    }
    Suggestion search = {.wanted = name};
    for (size_t i = 0; staging_shows_errors(staging) && i < model->variants.count; i++) {
        suggest_consider(&search, model->variants.items[i]);
    }
    node_error(staging->diagnostics, node_member(placement->node, "variant"),
               "the model has no variant \"%s\"%s", name,
               model->variants.count ? hint_or_dump(&search) : ", nor any other");
    return NO_VARIANT;
}

/* As an index. A mesh that the variant does not mention keeps its own. */
static uint32_t material_in_variant(const ModelMesh *mesh, uint32_t variant)
{
    for (uint32_t i = 0; variant != NO_VARIANT && i < mesh->choice_count; i++) {
        if (mesh->choices[i].variant == variant) {
            return mesh->choices[i].material;
        }
    }
    return mesh->material;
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
    ARRAY(Part) parts;
} Gathered;

typedef struct Dressing {
    Staging *staging;
    const Model *model;
    const Placement *placement;
    const Material *materials; /* As change_materials gives them. */
    const PartState *parts;
    Mat4 *model_from_nodes; /* Null until a skin needs them. */
    Mat4 fit;
    uint32_t variant;
    Arena arena;
    Map by_content;
    ARRAY(Gathered *) in_order;
} Dressing;

/* A part's material wins, then a change to the model's own, then the entity's. */
static const Material *choose_material(const Placement *placement, const PartState *part,
                                       const Material *own)
{
    if (part->material) {
        return part->material;
    }
    const bool own_is_changed = own->record.node != NULL;
    return placement->material && !own_is_changed ? placement->material : own;
}

/* A packer hides the scale of a mesh's coordinates in the transform of each of its textures. A map
 * that the scene supplies needs it too. */
static const MapSampling *find_unpacking(const ModelMesh *slot, const ModelMaterial *material)
{
    for (MapKind map = 0; slot->has_packed_uvs && map < MAP_COUNT; map++) {
        if (material->images[map].path) {
            return &material->sampling[map];
        }
    }
    return NULL;
}

/* `mesh` is that of `slot`, which a skin or morph targets may have bent. */
static Gathered *find_gathered(Dressing *dressing, const ModelMesh *slot, const Mesh *mesh,
                               const PartState *part, bool mirrored)
{
    const uint32_t index = material_in_variant(slot, dressing->variant);
    const Material *own = &dressing->materials[index];
    const Material *material = choose_material(dressing->placement, part, own);
    const uintptr_t facts[] = {(uintptr_t)mesh, (uintptr_t)material, mirrored, part->casts_shadows};
    const uint64_t key = HASH_VALUE(0, facts);
    Gathered *gathered = map_get(&dressing->by_content, key);
    if (!gathered) {
        const ModelMaterial *from_model = &dressing->model->materials.items[index];
        const MaterialRequest request = {.material = material,
                                         .from_model = material == own ? from_model : NULL,
                                         .model_named_at = dressing->placement->mesh->file.node,
                                         .mesh = mesh,
                                         .unpacking = find_unpacking(slot, from_model)};
        gathered = ARENA_NEW(&dressing->arena, Gathered, 1);
        gathered->primitive = (Primitive){.mesh = mesh,
                                          .material = staging_material(dressing->staging, &request),
                                          .written = material,
                                          .mirrored = mirrored,
                                          .casts_shadows = part->casts_shadows};
        map_put(&dressing->by_content, key, gathered);
        ARRAY_PUSH(dressing->in_order, gathered);
    }
    return gathered;
}

static bool joints_are_moved(const Dressing *dressing, const Skin *skin)
{
    for (uint32_t i = 0; skin && dressing->placement->parts && i < skin->joint_count; i++) {
        if (dressing->parts[skin->joints[i]].is_moved) {
            return true;
        }
    }
    return false;
}

/* Bends a skinned mesh again, for joints that "parts" has moved. */
static const Mesh *pose_again(Dressing *dressing, const ModelNode *node, uint32_t index)
{
    const Model *model = dressing->model;
    if (!dressing->model_from_nodes) {
        dressing->model_from_nodes = ARENA_NEW(&dressing->arena, Mat4, model->nodes.count);
        for (size_t i = 0; i < model->nodes.count; i++) {
            dressing->model_from_nodes[i] = dressing->parts[i].model_from_node;
        }
    }
    uint64_t key = node->at_rest[index]->shared.key;
    for (uint32_t i = 0; i < node->skin->joint_count; i++) {
        key = HASH_VALUE(key, dressing->model_from_nodes[node->skin->joints[i]]);
    }
    Store *assets = &dressing->staging->loader->assets;
    const Mesh *mesh = store_find(assets, key);
    if (!mesh) {
        const ModelMesh *slot = &model->meshes.items[node->meshes[index]];
        const Posture posture = {.skin = node->skin,
                                 .model_from_nodes = dressing->model_from_nodes,
                                 .weights = node->weights,
                                 .weight_count = node->weight_count};
        mesh = store_keep(assets, key, rig_pose_mesh(key, slot->mesh, slot->rig, &posture));
    }
    return staging_hold(dressing->staging, mesh);
}

static const Mesh *mesh_of_node(Dressing *dressing, const ModelNode *node, uint32_t index)
{
    if (joints_are_moved(dressing, node->skin)) {
        return pose_again(dressing, node, index);
    }
    if (node->at_rest) {
        return node->at_rest[index];
    }
    return dressing->model->meshes.items[node->meshes[index]].mesh;
}

static void gather_node(Dressing *dressing, const ModelNode *node, const PartState *state)
{
    /* A skin has already put its meshes in the model's space. */
    const Mat4 placed =
        node->skin ? dressing->fit : glms_mat4_mul(dressing->fit, state->model_from_node);
    for (uint32_t i = 0; i < node->mesh_count; i++) {
        const ModelMesh *slot = &dressing->model->meshes.items[node->meshes[i]];
        const Mesh *mesh = mesh_of_node(dressing, node, i);
        for (uint32_t copy = 0; copy < MAX(node->instance_count, 1); copy++) {
            Part part = {.entity_from_mesh = placed, .name = node->name};
            if (node->instances) {
                part.entity_from_mesh = glms_mat4_mul(placed, node->instances[copy]);
            }
            const bool mirrored = transform_mirrors(part.entity_from_mesh);
            Gathered *gathered = find_gathered(dressing, slot, mesh, state, mirrored);
            ARRAY_PUSH(gathered->parts, part);
        }
    }
}

/* Gives the primitive its row of the stage's parts, and its bounds. */
static Primitive lay_out(Stage *stage, const Gathered *gathered)
{
    Primitive primitive = gathered->primitive;
    primitive.first_part = (uint32_t)stage->parts.count;
    primitive.part_count = (uint32_t)gathered->parts.count;
    primitive.bounds = box_empty();
    const Box box = box_grow(primitive.mesh->bounds, material_displacement(primitive.material));
    for (size_t i = 0; i < gathered->parts.count; i++) {
        const Part part = gathered->parts.items[i];
        ARRAY_PUSH(stage->parts, part);
        primitive.bounds = box_union(primitive.bounds, box_transform(box, part.entity_from_mesh));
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
    PartState *parts = staging_change_parts(staging, model, placement);
    Dressing dressing = {.staging = staging,
                         .model = model,
                         .placement = placement,
                         .materials = change_materials(staging, model, placement),
                         .parts = parts,
                         .fit = model_fit(model, placement->mesh),
                         .variant = find_variant(staging, model, placement)};
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (parts[i].visible) {
            gather_node(&dressing, &model->nodes.items[i], &parts[i]);
        }
    }

    const size_t count = dressing.in_order.count;
    Primitives primitives = {.items = ARENA_NEW(&staging->stage->arena, Primitive, count),
                             .count = count};
    for (size_t i = 0; i < count; i++) {
        primitives.items[i] = lay_out(staging->stage, dressing.in_order.items[i]);
        free(dressing.in_order.items[i]->parts.items);
    }
    warn_if_invisible(staging, primitives, placement->mesh->file.node);
    staging_find_model_lights(staging, model, placement, parts, &primitives);

    free(parts);
    free(dressing.in_order.items);
    map_release(&dressing.by_content);
    arena_release(&dressing.arena);
    return primitives;
}
