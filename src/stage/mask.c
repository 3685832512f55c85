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

/* The part's own changes stay. One that has none gets a node that no message can point at, so that
 * a model which has lost the part is no error. */
static void hide_part(Placement *placement, const char *name, Arena *arena)
{
    PartDef *parts = ARENA_NEW(arena, PartDef, placement->part_count + 1);
    uint32_t index = placement->part_count;
    for (uint32_t i = 0; i < placement->part_count; i++) {
        parts[i] = placement->parts[i];
        if (strcmp(parts[i].record.node->key, name) == 0) {
            index = i;
        }
    }
    if (index == placement->part_count) {
        Node *node = ARENA_NEW(arena, Node, 1);
        *node = (Node){.type = NODE_OBJECT, .key = name, .reported = true};
        fields_set_defaults(&part_table, &parts[index]);
        parts[index].record.node = node;
        placement->part_count++;
    }
    parts[index].visible = false;
    placement->parts = parts;
}

/* Returns whether the PATH is that of a model's part, which need not be written. */
static bool hide_if_part(Lookup *lookup, const char *path, Scene *scene, Arena *arena)
{
    Address address;
    Error ignored; /* A file's name need not be a PATH. */
    const size_t steps_to_part = 2;
    if (!address_parse(arena, path, &address, &ignored) || address.count <= steps_to_part ||
        !words_match(address.steps[address.count - steps_to_part].name, "parts")) {
        return false;
    }
    const char *name = address.steps[address.count - 1].name;
    address.count -= steps_to_part;
    const Node *entity = lookup_address(lookup, &address);
    for (size_t i = 0; i < scene->placements.count; i++) {
        if (scene->placements.items[i]->node == entity) {
            hide_part(scene->placements.items[i], name, arena);
            return true;
        }
    }
    return false;
}

bool mask_apply(const Mask *mask, Scene *scene, Arena *arena)
{
    Lookup lookup = {.document = &scene->document};
    Map hidden = {0};
    for (size_t i = 0; i < mask->hidden_count; i++) {
        const char *name = mask->hidden[i];
        if (hide_if_part(&lookup, name, scene, arena)) {
            continue;
        }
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
