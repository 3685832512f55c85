#include "viewer/items.h"

#include "syntax/address.h"

#include <stdlib.h>
#include <string.h>

typedef struct Visitor {
    VisitItem visit;
    void *context;
} Visitor;

Item item_of_entity(const Placement *placement)
{
    return (Item){.kind = ITEM_ENTITY,
                  .name = placement->name,
                  .table = &entity_table,
                  .node = placement->node,
                  .placement = placement};
}

Item item_of_part(const Placement *placement, const Model *model, uint32_t model_node)
{
    Item item = {.kind = ITEM_PART,
                 .model_node = model_node,
                 .name = model->nodes.items[model_node].name,
                 .table = &part_table,
                 .placement = placement};
    for (uint32_t i = 0; item.name && i < placement->part_count; i++) {
        const PartDef *change = &placement->parts[i];
        if (strcmp(change->record.node->key, item.name) == 0) {
            item.record = change;
            item.node = change->record.node->source ? change->record.node : NULL;
        }
    }
    return item;
}

/* `record` starts with a Record, as all that a table describes do. */
static void visit_record(Visitor visitor, Item item, const Table *table, const void *record)
{
    item.table = table;
    item.record = record;
    item.node = ((const Record *)record)->node;
    visitor.visit(visitor.context, &item);
}

static void visit_settings(Visitor visitor, const Scene *scene)
{
    const SceneFile *file = &scene->file;
    const ItemKind kind = ITEM_SETTINGS;
    visit_record(visitor, (Item){.kind = kind, .name = "environment"}, &environment_table,
                 &file->environment);
    visit_record(visitor, (Item){.kind = kind, .name = "render"}, &render_table, &file->render);
    visit_record(visitor, (Item){.kind = kind, .name = "guides"}, &guides_table, &file->guides);
}

static void visit_cameras(Visitor visitor, const Scene *scene)
{
    visit_record(visitor, (Item){.kind = ITEM_CAMERA}, &camera_table, &scene->file.camera);
    for (size_t i = 0; i < scene->cameras.count; i++) {
        const Camera *camera = &scene->cameras.items[i];
        visit_record(visitor, (Item){.kind = ITEM_CAMERA, .name = camera->name}, &camera_table,
                     camera);
    }
}

static void visit_lights(Visitor visitor, const Scene *scene)
{
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        const Node *node = light->def->record.node;
        if (node && light->copy == 0) {
            const Item item = {.kind = ITEM_LIGHT, .name = node_item_name(node), .light = light};
            visit_record(visitor, item, &light_table, light->def);
        }
    }
}

static void visit_materials(Visitor visitor, const Scene *scene)
{
    for (size_t i = 0; i < scene->materials.count; i++) {
        const Material *material = scene->materials.items[i];
        visit_record(visitor, (Item){.kind = ITEM_MATERIAL, .name = material->name},
                     &material_table, material);
    }
}

static void visit_meshes(Visitor visitor, const Scene *scene)
{
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const MeshDef *mesh = scene->meshes.items[i];
        visit_record(visitor, (Item){.kind = ITEM_MESH, .name = mesh->name}, &mesh_table, mesh);
    }
}

static void visit_files(Visitor visitor, const Scene *scene)
{
    /* The last source is the opened file. */
    for (size_t i = 0; i + 1 < scene->document.sources.count; i++) {
        const Item item = {.kind = ITEM_FILE, .name = scene->document.sources.items[i]->name};
        visitor.visit(visitor.context, &item);
    }
}

void items_visit(const Stage *stage, ItemKind kind, VisitItem visit, void *context)
{
    static void (*const visitors[ITEM_KIND_COUNT])(Visitor, const Scene *) = {
        [ITEM_SETTINGS] = visit_settings,  [ITEM_CAMERA] = visit_cameras,
        [ITEM_LIGHT] = visit_lights,       [ITEM_MESH] = visit_meshes,
        [ITEM_MATERIAL] = visit_materials, [ITEM_FILE] = visit_files,
    };
    if (visitors[kind]) {
        visitors[kind]((Visitor){.visit = visit, .context = context}, &stage->scene);
    }
}

/* A section is spelled as we do, whatever the file does, so that its PATH lasts until it is
 * written.
 */
void item_add_path(Text *out, const Item *item)
{
    if (item->placement) {
        placement_add_path(out, item->placement);
        if (item->kind == ITEM_PART) {
            path_add_name(out, "parts");
            path_add_name(out, item->name);
        }
    } else if (item->kind == ITEM_SETTINGS || item->kind == ITEM_FILE) {
        text_add(out, item->name);
    } else if (item->kind == ITEM_CAMERA && !item->name) {
        text_add(out, "camera");
    } else {
        node_add_path(out, item->node);
    }
}

const char *item_path(Arena *arena, const Item *item)
{
    Text path = {0};
    item_add_path(&path, item);
    return arena_take_text(arena, &path);
}

/* Each placement is followed by its descendants, and `*first` becomes the found one's first child.
 */
static const Placement *find_child(const Scene *scene, size_t *first, size_t end, Step step)
{
    const bool is_index = step_is_index(step);
    const size_t sibling = strtoul(step.name, NULL, 10);
    for (size_t i = *first; i < end; i += scene->placements.items[i]->descendants + 1) {
        const Placement *placement = scene->placements.items[i];
        const bool has_name = placement->name && strcmp(placement->name, step.name) == 0;
        if (is_index ? placement->sibling == sibling : has_name) {
            *first = i + 1;
            return placement;
        }
    }
    return NULL;
}

static bool find_part(const Stage *stage, const Placement *placement, const char *name, Item *out)
{
    const Model *model = stage_model(stage, placement->mesh);
    for (uint32_t i = 0; model && i < model->nodes.count; i++) {
        const char *node_name = model->nodes.items[i].name;
        if (node_name && strcmp(node_name, name) == 0) {
            *out = item_of_part(placement, model, i);
            return true;
        }
    }
    return false;
}

/* The steps come in pairs: a key, and a name or an index in that. */
static bool find_entity_or_part(const Stage *stage, const Address *address, Item *out)
{
    const Placement *placement = NULL;
    size_t first = 0;
    size_t end = stage->scene.placements.count;
    for (size_t i = 0; i + 1 < address->count; i += 2) {
        const char *key = address->steps[i].name;
        if (placement && words_match(key, "parts") && i + 2 == address->count) {
            return find_part(stage, placement, address->steps[i + 1].name, out);
        }
        if (!words_match(key, placement ? "children" : "entities")) {
            return false;
        }
        placement = find_child(&stage->scene, &first, end, address->steps[i + 1]);
        if (!placement) {
            return false;
        }
        end = first + placement->descendants;
    }
    if (!placement || address->count % 2 != 0) {
        return false;
    }
    *out = item_of_entity(placement);
    return true;
}

typedef struct Search {
    const char *wanted;
    Text path;
    Item *out;
    bool is_found;
} Search;

static void compare_path(void *context, const Item *item)
{
    Search *search = context;
    text_truncate(&search->path, 0);
    item_add_path(&search->path, item);
    if (strcmp(search->path.data, search->wanted) == 0) {
        *search->out = *item;
        search->is_found = true;
    }
}

bool item_find(const Stage *stage, const char *path, Item *out)
{
    Arena arena = {0};
    Address address;
    Error ignored; /* A file's name need not be a PATH. */
    Search search = {.wanted = path, .out = out};
    search.is_found = address_parse(&arena, path, &address, &ignored) &&
                      find_entity_or_part(stage, &address, out);
    for (ItemKind kind = 0; !search.is_found && kind < ITEM_KIND_COUNT; kind++) {
        items_visit(stage, kind, compare_path, &search);
    }
    text_release(&search.path);
    arena_release(&arena);
    return search.is_found;
}

static uint64_t placement_key(const Placement *placement)
{
    const uint64_t above = placement->parent ? placement_key(placement->parent) : ITEM_ENTITY;
    return placement->name ? hash_string(above, placement->name)
                           : HASH_VALUE(above, placement->sibling);
}

uint64_t item_key(const Item *item)
{
    if (item->placement) {
        const uint64_t entity = placement_key(item->placement);
        return item->kind == ITEM_PART ? hash_string(entity + ITEM_PART, item->name) : entity;
    }
    if (item->kind == ITEM_LIGHT) {
        return hash_string(item->kind, item->light->def->name); /* Its PATH, if it has no name. */
    }
    return hash_string(item->kind, item->name);
}

const char *item_label(const Item *item)
{
    if (item->kind == ITEM_SETTINGS) {
        return item_description(item);
    }
    if (item->kind == ITEM_FILE) {
        return path_name(item->name);
    }
    if (item->name) {
        return item->name;
    }
    if (item->kind == ITEM_LIGHT) {
        return light_words[item->light->def->type];
    }
    if (item->kind == ITEM_CAMERA) {
        return "Main camera";
    }
    return item->placement->mesh ? path_name(item->placement->mesh->name) : "group";
}

static const char *describe_entity(const Placement *placement)
{
    if (!placement->mesh) {
        return "Group";
    }
    return placement->mesh->form == MESH_FILE ? "Model" : "Entity";
}

const char *item_description(const Item *item)
{
    static const char *const lights[] = {[LIGHT_DIRECTIONAL] = "Directional light",
                                         [LIGHT_POINT] = "Point light",
                                         [LIGHT_SPOT] = "Spot light",
                                         [LIGHT_AREA] = "Area light"};
    static const char *const others[ITEM_KIND_COUNT] = {[ITEM_CAMERA] = "Camera",
                                                        [ITEM_PART] = "Part of a model",
                                                        [ITEM_MATERIAL] = "Material",
                                                        [ITEM_MESH] = "Mesh",
                                                        [ITEM_FILE] = "Included file"};
    switch (item->kind) {
    case ITEM_LIGHT:
        return lights[item->light->def->type];
    case ITEM_ENTITY:
        return describe_entity(item->placement);
    case ITEM_SETTINGS:
        if (item->table == &environment_table) {
            return "Environment";
        }
        return item->table == &render_table ? "Render" : "Guides";
    default:
        return others[item->kind];
    }
}

bool item_is_users_own(const Item *item)
{
    if (item->kind == ITEM_CAMERA) {
        return item->name != NULL;
    }
    return item->kind != ITEM_SETTINGS && item->kind != ITEM_PART && item->kind != ITEM_FILE;
}

bool item_can_hide(const Item *item)
{
    return item->placement || item->kind == ITEM_LIGHT || item->kind == ITEM_FILE;
}

bool item_wears_material(const Item *item)
{
    return item->placement && item->placement->mesh;
}

const Node *item_source_node(const Item *item)
{
    const Node *node = !item->node && item->placement ? item->placement->node : item->node;
    return node && !node->source->synthetic ? node : NULL;
}

bool item_find_source(const Item *item, FileLine *out)
{
    if (item->kind == ITEM_FILE) {
        *out = (FileLine){.file = item->name, .line = 1};
        return true;
    }
    const Node *node = item_source_node(item);
    if (!node) {
        return false;
    }
    *out = (FileLine){.file = node->source->name, .line = source_line(node->source, node->start)};
    return true;
}
