/* Reads meshes: shapes, models, and vertices written in place. */
#include "format/limits.h"
#include "scene/resolve.h"
#include "syntax/suggest.h"

#include <float.h>
#include <string.h>

/* Reads a list whose items are all like `item`, stopping at the first fault. */
static const void *read_list(Resolver *resolver, const Node *list, Field item, uint32_t count,
                             uint64_t *key)
{
    if (!list) {
        return NULL;
    }
    if (list->type != NODE_LIST || (count && list->count != count)) {
        node_expected(
            resolver->diagnostics, list,
            count ? arena_format(resolver->arena, "a list of %u, one for each position", count)
                  : "a list");
        return NULL;
    }
    char *values = arena_alloc(resolver->arena, list->count, item.size), *out = values;
    for (const Node *node = list->first; node; node = node->next, out += item.size) {
        if (!field_read(&resolver->reader, &item, node, out)) {
            return NULL;
        }
    }
    *key = hash_bytes(*key, values, (size_t)list->count * item.size);
    return values;
}

static uint64_t read_vertices(Resolver *resolver, MeshDef *mesh)
{
    InlineMesh *data = &mesh->data;
    uint64_t key = mesh->topology;
    const Field vector = {.type = FIELD_VECTOR, .size = sizeof(Vec3)};
    data->positions = read_list(resolver, mesh->positions, vector, 0, &key);
    const uint32_t count = data->vertex_count = mesh->positions->count;
    if (data->positions && count < 2) {
        node_expected(resolver->diagnostics, mesh->positions,
                      "enough positions for a triangle or a line");
    }
    if (!data->positions || count < 2) {
        return key;
    }
    data->normals = read_list(resolver, mesh->normals, vector, count, &key);
    data->uvs = read_list(resolver, mesh->uvs,
                          (Field){.type = FIELD_VECTOR, .count = 2, .size = 2 * sizeof(float)},
                          count, &key);
    data->colors = read_list(resolver, mesh->colors,
                             (Field){.type = FIELD_COLOR, .size = sizeof(Color)}, count, &key);
    data->indices = read_list(
        resolver, mesh->indices,
        (Field){.type = FIELD_INT, .max = (float)(count - 1), .size = sizeof(uint32_t)}, 0, &key);
    data->index_count = data->indices ? mesh->indices->count : count;
    const uint32_t corners = mesh->topology == TOPOLOGY_LINES ? 2 : 3;
    if ((data->indices || !mesh->indices) && (!data->index_count || data->index_count % corners)) {
        node_expected(resolver->diagnostics, data->indices ? mesh->indices : mesh->positions,
                      corners == 2 ? "2 for each line" : "3 for each triangle");
    }
    return key;
}

static void settle_shape(Resolver *resolver, MeshDef *mesh)
{
    const bool tapered = mesh->form == MESH_CYLINDER || mesh->form == MESH_CONE;
    const bool flat = mesh->form == MESH_PLANE || mesh->form == MESH_QUAD;
    if (!GIVEN(mesh_table, mesh, radius) && mesh->form >= MESH_TORUS) {
        mesh->radius = mesh->form == MESH_TORUS ? 0.375F : 0.25F;
    }
    if (!GIVEN(mesh_table, mesh, top_radius) && mesh->form == MESH_CONE) {
        mesh->top_radius = 0;
    }
    if (!GIVEN(mesh_table, mesh, stacks) && tapered) {
        mesh->stacks = 1;
    }
    if (mesh->size) {
        field_read(
            &resolver->reader,
            &(Field){.type = FIELD_SCALE, .count = flat ? 2 : 3, .min = FLT_MIN, .max = FLT_MAX},
            mesh->size, &mesh->extent);
    }
    const Node *node = mesh->record.node;
    const uint32_t fewest = tapered ? 1 : mesh->form == MESH_TORUS ? 3 : 2;
    const uint64_t rows = (uint64_t)mesh->stacks + (tapered || mesh->form == MESH_CAPSULE);
    if (mesh->stacks < fewest) {
        node_expected(resolver->diagnostics, node_member(node, "stacks"),
                      fewest == 3 ? "3 or more" : "2 or more");
    }
    if (2 * (flat ? (uint64_t)mesh->segments * mesh->segments : rows * mesh->slices) >
        MAX_TRIANGLES) {
        node_error(resolver->diagnostics, node,
                   "this mesh has more than the limit of 50,000,000 triangles");
    }
    if (mesh->form == MESH_CAPSULE && mesh->height < 2 * mesh->radius) {
        node_error(resolver->diagnostics, node,
                   "a capsule's height includes its ends, so it must be at least twice its radius");
    }
    if (tapered && mesh->top_radius == 0 && mesh->bottom_radius == 0) {
        node_error(resolver->diagnostics, node, "one of the two radii must be above 0");
    }
    MeshDef plain = *mesh;
    plain.size = NULL;
    mesh->key = HASH_VALUE(fields_hash(0, &mesh_table, &plain), mesh->extent);
}

static const MeshDef *read_mesh(Resolver *resolver, const Node *node, const char *name)
{
    MeshDef *mesh = ARENA_NEW(resolver->arena, MeshDef, 1);
    const bool ok = fields_read(&resolver->reader, &mesh_table, node, mesh);
    const int forms = !!node_member(node, "shape") + !!node_member(node, "file") +
                      !!node_member(node, "positions");
    if (ok && forms != 1) {
        node_error(resolver->diagnostics, node,
                   "a mesh needs exactly one of \"shape\", \"file\" and \"positions\"");
    }
    mesh->form = node_member(node, "file") ? MESH_FILE : mesh->positions ? MESH_INLINE : mesh->form;
    if (!ok || forms != 1) {
        return mesh;
    }
    const char *form = mesh->form == MESH_FILE     ? "file"
                       : mesh->form == MESH_INLINE ? "written-out"
                                                   : shape_words[mesh->form];
    mesh->name = name ? name : mesh->form == MESH_FILE ? mesh->file.node->string : form;
    fields_check_variant(&resolver->reader, &mesh_table, mesh, mesh->form, form, DIAGNOSTIC_ERROR);
    if (mesh->form == MESH_INLINE) {
        mesh->key = read_vertices(resolver, mesh);
        mesh->key = HASH_VALUE(mesh->key + resolver->scene->raw, mesh->record.given);
    } else if (mesh->form != MESH_FILE) {
        settle_shape(resolver, mesh);
    }
    return mesh;
}

void resolve_meshes(Resolver *resolver)
{
    for (const Node *node = node_first(resolver->scene->file.meshes); node; node = node->next) {
        map_put(&resolver->meshes, hash_string(0, node->key), read_mesh(resolver, node, node->key));
    }
}

static const MeshDef *default_shape(Resolver *resolver, uint32_t form)
{
    if (!resolver->shapes[form]) {
        MeshDef *mesh = ARENA_NEW(resolver->arena, MeshDef, 1);
        fields_read(&resolver->reader, &mesh_table, NULL, mesh);
        mesh->form = form;
        mesh->name = shape_words[form];
        settle_shape(resolver, mesh);
        resolver->shapes[form] = mesh;
    }
    return resolver->shapes[form];
}

const MeshDef *resolve_mesh_choice(Resolver *resolver, const Node *node)
{
    if (!node) {
        return NULL;
    }
    if (node->type != NODE_STRING) {
        return read_mesh(resolver, node, NULL);
    }
    const MeshDef *named = map_get(&resolver->meshes, hash_string(0, node->string));
    if (named) {
        return named;
    }
    uint32_t shape = 0;
    if (words_find(shape_words, node->string, &shape)) {
        return default_shape(resolver, shape);
    }
    Suggestion near = {.wanted = words_match(node->string, "box") ? "cube" : node->string};
    for (uint32_t form = 0; shape_words[form]; form++) {
        suggest_consider(&near, shape_words[form]);
    }
    suggest_consider_keys(&near, diagnostics_is_full(resolver->diagnostics, DIAGNOSTIC_ERROR)
                                     ? NULL
                                     : resolver->scene->file.meshes);
    node_error(resolver->diagnostics, node, "\"%s\" is neither a shape nor a name in \"meshes\"%s",
               node->string,
               strchr(node->string, '.') ? "; for a model, write {\"file\": ...}"
                                         : suggest_hint(&near));
    return NULL;
}
