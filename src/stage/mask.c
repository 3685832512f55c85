#include "stage/mask.h"

#include "scene/lookup.h"

/* `hidden` has nodes by their address, and included files by their name. */
static bool is_hidden(const Map *hidden, const Node *node)
{
    if (!node) {
        return false;
    }
    for (const Source *source = node->source; source; source = source->includer) {
        if (map_get(hidden, hash_string(0, source->name))) {
            return true;
        }
    }
    return map_get(hidden, hash_pointer(node)) != NULL;
}

static void hide_entities(const Map *hidden, Scene *scene)
{
    for (size_t i = 0; i < scene->placements.count; i++) {
        Placement *placement = scene->placements.items[i];
        const bool parent_is_hidden = placement->parent && !placement->parent->visible;
        if (parent_is_hidden || is_hidden(hidden, placement->node)) {
            placement->visible = false;
        }
    }
}

/* A light that is turned off gets a definition of its own, which its copies share. */
static void turn_off_lights(const Map *hidden, const Node *solo, Scene *scene, Arena *arena)
{
    LightDef *off = NULL;
    const LightDef *original = NULL;
    for (size_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        const Node *node = light->def->record.node;
        const bool stays_on = solo ? node == solo : !is_hidden(hidden, node);
        if (stays_on) {
            continue;
        }
        if (light->def != original) {
            original = light->def;
            off = ARENA_NEW(arena, LightDef, 1);
            *off = *original;
            off->enabled = false;
        }
        light->def = off;
        light->casts_shadows = false;
    }
}

bool mask_apply(const Mask *mask, Scene *scene, Arena *arena)
{
    Lookup lookup = {.document = &scene->document};
    Map hidden = {0};
    for (size_t i = 0; i < mask->hidden_count; i++) {
        const char *name = mask->hidden[i];
        const Node *node = lookup_path(&lookup, name);
        map_put(&hidden, node ? hash_pointer(node) : hash_string(0, name), mask);
    }
    if (hidden.count) {
        hide_entities(&hidden, scene);
    }
    const Node *solo = mask->solo ? lookup_path(&lookup, mask->solo) : NULL;
    turn_off_lights(&hidden, solo, scene, arena);
    map_release(&hidden);
    lookup_release(&lookup);
    return solo != NULL;
}
