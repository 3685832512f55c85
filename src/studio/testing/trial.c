#include "studio/testing/trial.h"

const Scene *trial_scene(const Trial *trial)
{
    return &trial->studio->stage->scene;
}

const char *trial_entity_name(const Trial *trial, uint32_t entity)
{
    if (entity == NO_ENTITY) {
        return NULL;
    }
    const Placement *placement = entity_placement(trial_scene(trial), entity);
    Text name = {0};
    entity_add_name(&name, placement, entity - placement->first);
    return arena_take_text(trial->arena, &name);
}

void trial_fail_at(Trial *trial, const Node *node, const char *format, ...)
{
    node_add_location(&trial->failure, node);
    text_add(&trial->failure, ": ");
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&trial->failure, format, arguments);
    va_end(arguments);
    text_add(&trial->failure, "\n");
}

void trial_attach(Trial *trial, ResultPicture slot, const Picture *picture)
{
    if (!trial->keeps_pictures) {
        return;
    }
    Text png = {0};
    picture_encode_png(picture, NULL, &png);
    trial->result.pictures[slot] = results_data_url(trial->arena, &png);
    text_release(&png);
}
