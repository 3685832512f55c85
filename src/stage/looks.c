/* Makes materials ready to draw, and dresses models in them. */
#include "stage/staging.h"
#include "syntax/suggest.h"

#include <stdlib.h>
#include <string.h>

float look_displacement(const GpuMaterial *look)
{
    return look->values.maps[MAP_HEIGHT].path ? fabsf(look->values.height_scale) : 0;
}

bool look_cuts_out(const GpuMaterial *look)
{
    return look->values.alpha_mode != ALPHA_OPAQUE || look->surface.file;
}

/* The material's own scale and offset apply after whatever transform the model gave. */
static MapSampling settle_sampling(const Material *m, const MapSampling *from_model)
{
    MapSampling s =
        from_model ? *from_model : (MapSampling){.uv_from_mesh = {{1, 0, 0}, {0, 1, 0}}};
    if (GIVEN(material_table, m, wrap)) {
        s.wrap_u = s.wrap_v = m->wrap;
    }
    if (GIVEN(material_table, m, filter)) {
        s.filter = m->filter;
    }
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++) {
            s.uv_from_mesh[axis][i] *= m->uv_scale[axis];
        }
        s.uv_from_mesh[axis][2] += m->uv_offset[axis];
    }
    return s;
}

const GpuMaterial *staging_look(Staging *staging, const Material *material,
                                const ModelMaterial *from_model, const Mesh *mesh, const Node *node)
{
    Material m = *(material ? material : (const Material *)material_table.defaults);
    m.shading = mesh->lines ? SHADING_UNLIT : m.shading;
    uint32_t model_maps = 0;
    for (int i = 0; from_model && i < MAP_COUNT; i++) {
        model_maps |= from_model->images[i].path ? 1U << i : 0;
    }
    m = material_settle(m, model_maps, mesh->colored);
    const uint64_t key = fields_hash(model_maps ? (uintptr_t)from_model : 0, &material_table, &m);
    GpuMaterial *look = map_get(&staging->looks, key);
    if (look) {
        return look;
    }
    look = ARENA_NEW(&staging->stage->arena, GpuMaterial, 1);
    *look = (GpuMaterial){.index = (uint32_t)staging->stage->looks.count,
                          .values = m,
                          .ao_strength = from_model ? from_model->ao_strength : 1,
                          .surface.file = m.shader.path,
                          .deform.file = m.deform_shader.path};
    look->features =
        (m.shading == SHADING_PBR ? FEATURE_PBR : 0) |
        (m.shading != SHADING_PHONG || m.alpha_mode == ALPHA_BLEND ||
                 m.emissive_mode == EMISSIVE_RIM || m.double_sided || m.wireframe
             ? FEATURE_EXTRAS
             : 0) |
        (m.alpha_mode == ALPHA_MASK || m.shader.path || m.deform_shader.path ? FEATURE_UV : 0);
    for (int i = 0; i < MAP_COUNT; i++) {
        const bool inherited = !m.maps[i].path && (model_maps >> i & 1);
        look->sampling[i] = settle_sampling(&m, inherited ? &from_model->sampling[i] : NULL);
        if (inherited || m.maps[i].path) {
            look->features |=
                i == MAP_DIFFUSE || i == MAP_HEIGHT ? FEATURE_UV : FEATURE_UV | FEATURE_MAPS;
            const ImageSource source =
                inherited ? from_model->images[i] : (ImageSource){.path = m.maps[i].path};
            ARRAY_PUSH(staging->images,
                       (ImageRequest){source, i < MAP_NORMAL && !staging->scene->raw, inherited,
                                      inherited ? node : m.maps[i].node, &look->maps[i]});
        }
    }
    map_put(&staging->looks, key, look);
    ARRAY_PUSH(staging->stage->looks, look);
    return look;
}

static void report_missing_material(Staging *staging, const Model *model, const Material *change)
{
    Suggestion near = {.wanted = change->name};
    const bool is_shown = !diagnostics_is_full(staging->diagnostics, DIAGNOSTIC_ERROR);
    for (size_t i = 0; i < model->materials.count && is_shown; i++) {
        suggest_consider(&near, model->materials.items[i].material.name);
    }
    node_key_error(staging->diagnostics, change->record.node, "the model has no material \"%s\"%s",
                   change->name, near.best ? suggest_hint(&near) : "; diorama dump lists them");
}

/* The model's materials, with the entity's changes laid over them. */
static Material *change_materials(Staging *staging, const Model *model, const Placement *placement)
{
    Material *materials = ARENA_NEW(&staging->stage->arena, Material, model->materials.count);
    Map changes = {0};
    Map used = {0};
    for (uint32_t c = 0; c < placement->material_change_count; c++) {
        const Material *change = &placement->material_changes[c];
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
    for (uint32_t c = 0; c < placement->material_change_count; c++) {
        const Material *change = &placement->material_changes[c];
        if (!map_get(&used, hash_string(0, change->name))) {
            report_missing_material(staging, model, change);
        }
    }
    map_release(&changes);
    map_release(&used);
    return materials;
}

/* What each node gets from the entity's "parts", with its ancestors' changes taken in. */
static PartDef *change_parts(Staging *staging, const Model *model, const Placement *placement)
{
    PartDef *parts = NEW(PartDef, model->nodes.count);
    Map changes = {0}, used = {0};
    for (uint32_t c = 0; c < placement->part_count; c++) {
        map_put(&changes, hash_string(0, placement->parts[c].record.node->key),
                &placement->parts[c]);
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        const uint64_t key = changes.count ? hash_string(0, model->nodes.items[i].name) : 0;
        const PartDef *change = map_get(&changes, key);
        parts[i] = i ? parts[model->nodes.items[i].parent] : (PartDef){.visible = true};
        if (change) {
            parts[i].visible &= change->visible;
            parts[i].material = change->material ? change->material : parts[i].material;
            map_put(&used, key, change);
        }
    }
    for (uint32_t c = 0; c < placement->part_count; c++) {
        const Node *node = placement->parts[c].record.node;
        if (!map_get(&used, hash_string(0, node->key))) {
            Suggestion near = {.wanted = node->key};
            const bool is_shown = !diagnostics_is_full(staging->diagnostics, DIAGNOSTIC_ERROR);
            for (size_t i = 0; i < model->nodes.count && is_shown; i++) {
                suggest_consider(&near, model->nodes.items[i].name);
            }
            node_key_error(staging->diagnostics, node, "the model has no part \"%s\"%s", node->key,
                           near.best ? suggest_hint(&near) : "; diorama dump lists them");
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
    return transform_make(glms_vec3_scale(box_sphere(model->bounds).center, -scale), VEC3(0, 0, 0),
                          VEC3(scale, scale, scale));
}

typedef struct Gathered {
    Primitive piece;
    ARRAY(Mat4) transforms;
} Gathered;

static Primitives lay_out(Staging *staging, Gathered *const *gathered, size_t count,
                          const Node *file)
{
    Primitives pieces = {ARENA_NEW(&staging->stage->arena, Primitive, count), count};
    bool invisible = count;
    for (size_t i = 0; i < count; i++) {
        Primitive *piece = &pieces.items[i];
        *piece = gathered[i]->piece;
        piece->first_part = (uint32_t)staging->stage->parts.count;
        piece->part_count = (uint32_t)gathered[i]->transforms.count;
        for (size_t t = 0; t < piece->part_count; t++) {
            const Mat4 transform = gathered[i]->transforms.items[t];
            ARRAY_PUSH(staging->stage->parts, transform);
            piece->bounds = box_union(
                piece->bounds,
                box_transform(box_grow(piece->mesh->bounds, look_displacement(piece->look)),
                              transform));
        }
        piece->reach = box_reach(piece->bounds);
        invisible &= piece->look->values.alpha_mode != ALPHA_OPAQUE &&
                     material_opacity(&piece->look->values) == 0;
        free(gathered[i]->transforms.items);
    }
    if (invisible) {
        node_warning(staging->diagnostics, file,
                     "the model is invisible: its material \"%s\" is fully transparent (opacity 0)",
                     pieces.items[0].material->name ? pieces.items[0].material->name : "");
    }
    return pieces;
}

Primitives staging_dress_model(Staging *staging, const Model *model, const Placement *placement)
{
    const Material *materials = change_materials(staging, model, placement);
    PartDef *parts = change_parts(staging, model, placement);
    const Mat4 fit = model_fit(model, placement->mesh);
    Arena arena = {0};
    Map known = {0};
    ARRAY(Gathered *) all = {0};
    for (size_t n = 0; n < model->nodes.count; n++) {
        const ModelNode *node = &model->nodes.items[n];
        const Mat4 transform = glms_mat4_mul(fit, node->model_from_node);
        for (uint32_t m = 0; m < node->mesh_count && parts[n].visible; m++) {
            const ModelMesh *mesh = &model->meshes.items[node->meshes[m]];
            const Material *own = &materials[mesh->material];
            const Material *material = parts[n].material ? parts[n].material
                                       : placement->material && !own->record.node
                                           ? placement->material
                                           : own;
            const uintptr_t facts[] = {(uintptr_t)mesh, (uintptr_t)material,
                                       transform_mirrors(transform)};
            Gathered *gathered = map_get(&known, HASH_VALUE(0, facts));
            if (!gathered) {
                gathered = ARENA_NEW(&arena, Gathered, 1);
                const GpuMaterial *look =
                    staging_look(staging, material,
                                 material == own ? &model->materials.items[mesh->material] : NULL,
                                 mesh->mesh, placement->mesh->file.node);
                gathered->piece = (Primitive){.mesh = mesh->mesh,
                                              .look = look,
                                              .material = material,
                                              .mirrored = facts[2],
                                              .bounds = box_empty()};
                map_put(&known, HASH_VALUE(0, facts), gathered);
                ARRAY_PUSH(all, gathered);
            }
            ARRAY_PUSH(gathered->transforms, transform);
        }
    }
    const Primitives pieces = lay_out(staging, all.items, all.count, placement->mesh->file.node);
    free(all.items);
    free(parts);
    map_release(&known);
    arena_release(&arena);
    return pieces;
}
