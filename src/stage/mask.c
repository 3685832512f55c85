#include "stage/mask.h"

#include "scene/lookup.h"

static bool is_hidden(const Map *hidden, const Node *node)
{
    bool found = map_get(hidden, HASH_VALUE(0, node));
    for (const Source *source = node ? node->source : NULL; source; source = source->includer) {
        found |= map_get(hidden, hash_string(0, source->name)) != NULL;
    }
    return found;
}

void mask_apply(const Mask *mask, Scene *scene)
{
    Lookup lookup = {.document = &scene->document};
    Map hidden = {0};
    for (size_t i = 0; i < mask->hidden_count; i++) {
        const Node *node = lookup_path(&lookup, mask->hidden[i]);
        map_put(&hidden, node ? HASH_VALUE(0, node) : hash_string(0, mask->hidden[i]), mask);
    }
    for (size_t i = 0; i < scene->placements.count && hidden.count; i++) {
        Placement *placement = scene->placements.items[i];
        placement->visible &= !is_hidden(&hidden, placement->node) &&
                              (!placement->parent || placement->parent->visible);
    }
    const Node *solo = mask->solo ? lookup_path(&lookup, mask->solo) : NULL;
    for (size_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        const Node *node = light->def->record.node;
        if (solo ? node != solo : is_hidden(&hidden, node)) {
            ((LightDef *)light->def)->enabled = light->casts_shadows = false;
        }
    }
    map_release(&hidden);
    lookup_release(&lookup);
}
