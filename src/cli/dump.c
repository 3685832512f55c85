/* diorama dump: the resolved scene as JSON. */
#include "cli/studio.h"
#include "studio/explain.h"

typedef struct Dump {
    Studio *studio;
    Moment moment;
    Text out, scratch;
    bool ok, any;
} Dump;

static void start_item(Dump *dump, const char *key)
{
    text_format(&dump->out, "%s\n    {\"%s\": ", dump->any ? "," : "", key);
    text_truncate(&dump->scratch, 0);
    dump->any = true;
}

static void start_list(Dump *dump, const char *opening)
{
    text_add(&dump->out, opening);
    dump->any = false;
}

static void dump_entity(void *context, const Placement *placement, uint32_t copy)
{
    Dump *dump = context;
    start_item(dump, "name");
    entity_add_name(&dump->scratch, placement, copy);
    text_add_json(&dump->out, dump->scratch.data);
    text_add(&dump->out, ", \"mesh\": ");
    text_add_json(&dump->out, placement->mesh ? placement->mesh->name : NULL);
    text_add(&dump->out, ", \"material\": ");
    text_add_json(&dump->out, placement->material ? placement->material->name : NULL);
    json_add_vector(&dump->out, "position",
                    glms_vec3(entity_transform(&dump->studio->stage->scene, placement->first + copy,
                                               &dump->moment)
                                  .col[3]));
    json_add_source(&dump->out, "source", placement->node);
    text_add(&dump->out, "}");
    if (dump->out.size > 1 << 20) {
        dump->ok = dump->ok && studio_print(dump->studio, &dump->out);
    }
    if (!dump->ok) {
        text_truncate(&dump->out, 0);
    }
}

static void dump_light(Dump *dump, const Light *light)
{
    const LightPose pose = light_pose(&dump->studio->stage->scene, light, &dump->moment);
    start_item(dump, "name");
    light_add_name(&dump->scratch, light);
    text_add_json(&dump->out, dump->scratch.data);
    text_format(&dump->out, ", \"type\": \"%s\", \"enabled\": %s", light_words[light->def->type],
                light->def->enabled ? "true" : "false");
    json_add_vector(&dump->out, "position", pose.position);
    json_add_vector(&dump->out, "direction", pose.direction);
    json_add_vector(&dump->out, "radiance", light->color);
    json_add_source(&dump->out, "source", light->def->record.node);
    text_add(&dump->out, "}");
}

static void add_name(Dump *dump, size_t index, const char *name)
{
    text_add(&dump->out, index ? ", " : "");
    text_add_json(&dump->out, name);
}

static void dump_model(Dump *dump, const Model *model)
{
    start_item(dump, "file");
    text_add_json(&dump->out, model->watch.files.items[0].path);
    text_add(&dump->out, ", \"parts\": [");
    for (size_t i = 0; i < model->nodes.count; i++) {
        add_name(dump, i, model->nodes.items[i].name);
    }
    text_add(&dump->out, "], \"materials\": [");
    for (size_t i = 0; i < model->materials.count; i++) {
        add_name(dump, i, model->materials.items[i].material.name);
    }
    text_add(&dump->out, "], \"cameras\": [");
    for (size_t i = 0; i < model->cameras.count; i++) {
        add_name(dump, i, model->cameras.items[i].name);
    }
    text_add(&dump->out, "]}");
}

Fault command_dump(Options *options)
{
    Studio studio;
    studio_init(&studio, options, false);
    if (!studio_open(&studio, options->words.items[0])) {
        return studio_finish(&studio, false);
    }
    const Scene *scene = &studio.stage->scene;
    Dump dump = {.studio = &studio, .moment.time = options->time, .ok = true};
    start_list(&dump, "{\n  \"entities\": [");
    entities_visit(scene, dump_entity, &dump);
    start_list(&dump, "\n  ],\n  \"lights\": [");
    for (size_t i = 0; i < scene->lights.count; i++) {
        dump_light(&dump, &scene->lights.items[i]);
    }
    start_list(&dump, "\n  ],\n  \"models\": [");
    Map seen = {0};
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Model *model = stage_model(studio.stage, scene->placements.items[i]->mesh);
        if (model && !map_get(&seen, model->shared.key)) {
            map_put(&seen, model->shared.key, model);
            dump_model(&dump, model);
        }
    }
    text_add(&dump.out, "\n  ],\n  \"cameras\": [");
    for (size_t i = 0; i < scene->cameras.count; i++) {
        add_name(&dump, i, scene->cameras.items[i].name);
    }
    text_add(&dump.out, "]\n}\n");
    dump.ok = dump.ok && studio_print(&studio, &dump.out);
    map_release(&seen);
    text_release(&dump.out);
    text_release(&dump.scratch);
    return studio_finish(&studio, dump.ok);
}
