#include "viewer/items.h"

#include <stdlib.h>
#include <string.h>

/* `record` starts with a Record, as all that a table describes do. */
static void add_section(Items *items, const char *path, const Table *table, const void *record)
{
    const Item item = {.kind = ITEM_SETTINGS,
                       .path = path,
                       .table = table,
                       .record = record,
                       .node = ((const Record *)record)->node};
    ARRAY_PUSH(items->all, item);
}

/* Gives the item the node of its record, and the path of that. */
static void add_written(Items *items, Item item)
{
    item.node = ((const Record *)item.record)->node;
    Text path = {0};
    node_add_path(&path, item.node);
    item.path = arena_take_text(&items->arena, &path);
    ARRAY_PUSH(items->all, item);
}

static void add_lights(Items *items, const Scene *scene)
{
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        const bool is_written = light->def->record.node != NULL;
        if (is_written && light->copy == 0) {
            const Item item = {
                .kind = ITEM_LIGHT, .table = &light_table, .record = light->def, .light = light};
            add_written(items, item);
        }
    }
}

static void add_materials(Items *items, const Scene *scene)
{
    for (size_t i = 0; i < scene->materials.count; i++) {
        const Item item = {
            .kind = ITEM_MATERIAL, .table = &material_table, .record = scene->materials.items[i]};
        add_written(items, item);
    }
}

static void add_settings(Items *items, const Scene *scene)
{
    const SceneFile *file = &scene->file;
    add_section(items, "environment", &environment_table, &file->environment);
    add_section(items, "render", &render_table, &file->render);
    add_section(items, "guides", &guides_table, &file->guides);
    add_section(items, "camera", &camera_table, &file->camera);
    for (size_t i = 0; i < scene->cameras.count; i++) {
        const Item item = {
            .kind = ITEM_SETTINGS, .table = &camera_table, .record = &scene->cameras.items[i]};
        add_written(items, item);
    }
}

static void add_included_files(Items *items, const Document *document)
{
    /* The last source is the opened file. */
    for (size_t i = 0; i + 1 < document->sources.count; i++) {
        ARRAY_PUSH(items->all, (Item){.kind = ITEM_FILE, .path = document->sources.items[i]->name});
    }
}

static void add_entities(Items *items, const Scene *scene)
{
    Text path = {0};
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        text_truncate(&path, 0);
        placement_add_path(&path, placement);
        const Item item = {.kind = ITEM_ENTITY,
                           .path = arena_copy_string(&items->arena, path.data),
                           .table = &entity_table,
                           .node = placement->node,
                           .placement = placement};
        ARRAY_PUSH(items->all, item);
    }
    text_release(&path);
}

void items_init(Items *items, const Scene *scene)
{
    *items = (Items){0};
    add_lights(items, scene);
    add_materials(items, scene);
    add_settings(items, scene);
    add_included_files(items, &scene->document);
    add_entities(items, scene);
}

void items_release(Items *items)
{
    arena_release(&items->arena);
    free(items->all.items);
    *items = (Items){0};
}

const Item *items_find(const Items *items, const char *path)
{
    if (path[0] == '\0') {
        return NULL;
    }
    for (size_t i = 0; i < items->all.count; i++) {
        if (strcmp(items->all.items[i].path, path) == 0) {
            return &items->all.items[i];
        }
    }
    return NULL;
}

bool item_find_source(const Item *item, FileLine *out)
{
    if (item->kind == ITEM_FILE) {
        *out = (FileLine){.file = item->path, .line = 1};
        return true;
    }
    if (!item->node || item->node->source->synthetic) {
        return false;
    }
    const Source *source = item->node->source;
    *out = (FileLine){.file = source->name, .line = source_line(source, item->node->start)};
    return true;
}

static bool starts_alike(const char *text, const char *start)
{
    for (size_t i = 0; start[i] != '\0'; i++) {
        if (ascii_lower(start[i]) != ascii_lower(text[i])) {
            return false;
        }
    }
    return true;
}

bool item_matches(const Item *item, const char *search)
{
    for (const char *rest = item->path; !starts_alike(rest, search); rest++) {
        if (*rest == '\0') {
            return false;
        }
    }
    return true;
}
