#include "viewer/items.h"

#include <stdlib.h>
#include <string.h>

static void add_record(Items *items, const char *path, const Table *table, const void *record,
                       const Light *light)
{
    const Node *node = ((const Record *)record)->node;
    if (!path) {
        Text text = {0};
        node_add_path(&text, node);
        path = arena_take_text(&items->arena, &text);
    }
    ARRAY_PUSH(items->all, (Item){path, table, record, node, NULL, light});
}

void items_list(Items *items, const Scene *scene)
{
    const SceneFile *file = &scene->file;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->def->record.node && !light->copy) {
            add_record(items, NULL, &light_table, light->def, light);
        }
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        add_record(items, NULL, &material_table, scene->materials.items[i], NULL);
    }
    add_record(items, "environment", &environment_table, &file->environment, NULL);
    add_record(items, "render", &render_table, &file->render, NULL);
    add_record(items, "guides", &guides_table, &file->guides, NULL);
    add_record(items, "camera", &camera_table, &file->camera, NULL);
    for (size_t i = 0; i < scene->cameras.count; i++) {
        add_record(items, NULL, &camera_table, &scene->cameras.items[i], NULL);
    }
    for (size_t i = 0; i + 1 < scene->document.sources.count; i++) {
        ARRAY_PUSH(items->all, (Item){.path = scene->document.sources.items[i]->name});
    }
    Text path = {0};
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        text_truncate(&path, 0);
        placement_add_path(&path, placement);
        ARRAY_PUSH(items->all, (Item){.path = arena_copy_string(&items->arena, path.data),
                                      .table = &entity_table,
                                      .node = placement->node,
                                      .placement = placement});
    }
    text_release(&path);
}

static bool contains(const char *text, const char *part)
{
    for (;; text++) {
        size_t same = 0;
        while (part[same] && ascii_lower(part[same]) == ascii_lower(text[same])) {
            same++;
        }
        if (!part[same] || !*text) {
            return !part[same];
        }
    }
}

void items_filter(Items *items, const char *search)
{
    items->shown.count = 0;
    for (size_t i = 0; i < items->all.count; i++) {
        if (contains(items->all.items[i].path, search)) {
            ARRAY_PUSH(items->shown, &items->all.items[i]);
        }
    }
}

const Item *items_find(const Items *items, const char *path)
{
    for (size_t i = 0; i < items->all.count && *path; i++) {
        if (strcmp(items->all.items[i].path, path) == 0) {
            return &items->all.items[i];
        }
    }
    return NULL;
}

void items_release(Items *items)
{
    arena_release(&items->arena);
    free(items->all.items);
    free(items->shown.items);
    *items = (Items){0};
}
