/* diorama dump: the resolved scene as JSON. */
#include "cli/commands.h"
#include "studio/explain.h"
#include "studio/values/resolved.h"

/* A scene may have millions of entities, so the text is printed whenever it has grown to this. */
enum { PRINT_AT_BYTES = 1 << 20 };

typedef struct Dump {
    const Stage *stage;
    Moment moment;
    Text out;
    JsonWriter json; /* Writes to `out`. */
    Text name;       /* Reused from one item to the next. */
    bool has_failed; /* To print, as `error` says. The entities that remain are skipped. */
    Error *error;
} Dump;

static void print_if_long(Dump *dump)
{
    if (dump->out.size > PRINT_AT_BYTES) {
        dump->has_failed = !command_print(&dump->out, dump->error);
    }
}

static void dump_entity(void *context, const Placement *placement, uint32_t copy)
{
    Dump *dump = context;
    if (dump->has_failed) {
        return;
    }
    JsonWriter *json = &dump->json;
    const Mat4 world_from_entity =
        entity_transform(&dump->stage->scene, placement->first + copy, &dump->moment);
    text_truncate(&dump->name, 0);
    entity_add_name(&dump->name, placement, copy);

    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "name", dump->name.data);
    json_write_string(json, "mesh", placement->mesh ? placement->mesh->name : NULL);
    json_write_string(json, "material", placement->material ? placement->material->name : NULL);
    explain_write_vector(json, "position", glms_vec3(world_from_entity.col[3]));
    explain_write_source(json, "source", placement->node);
    json_end_object(json);
    print_if_long(dump);
}

static void dump_light(Dump *dump, const Light *written)
{
    JsonWriter *json = &dump->json;
    LightDef storage;
    const Light now = stage_light_at(dump->stage, written, &dump->moment, &storage);
    const Light *light = &now;
    const LightPose pose = light_pose(&dump->stage->scene, light, &dump->moment);
    text_truncate(&dump->name, 0);
    light_add_name(&dump->name, light);

    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "name", dump->name.data);
    json_write_string(json, "type", light_words[light->def->type]);
    json_write_bool(json, "enabled", light->def->enabled);
    explain_write_vector(json, "position", pose.position);
    explain_write_vector(json, "direction", pose.direction);
    explain_write_vector(json, "radiance", light->color);
    explain_write_source(json, "source", light->def->record.node);
    json_end_object(json);
}

static void dump_clips(JsonWriter *json, const Model *model)
{
    json_begin_list(json, "clips", JSON_INLINE);
    for (size_t i = 0; i < model->clips.count; i++) {
        json_begin_object(json, NULL, JSON_INLINE);
        json_write_string(json, "name", model->clips.items[i].name);
        json_write_number(json, "duration", model->clips.items[i].duration);
        json_end_object(json);
    }
    json_end_list(json);
}

static void dump_model(JsonWriter *json, const Model *model)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "file", model->watch.files.items[0].path);
    json_begin_list(json, "parts", JSON_INLINE);
    for (size_t i = 0; i < model->nodes.count; i++) {
        json_write_string(json, NULL, model->nodes.items[i].name);
    }
    json_end_list(json);
    json_begin_list(json, "materials", JSON_INLINE);
    for (size_t i = 0; i < model->materials.count; i++) {
        json_write_string(json, NULL, model->materials.items[i].material.name);
    }
    json_end_list(json);
    json_begin_list(json, "cameras", JSON_INLINE);
    for (size_t i = 0; i < model->cameras.count; i++) {
        json_write_string(json, NULL, model->cameras.items[i].name);
    }
    json_end_list(json);
    json_begin_list(json, "lights", JSON_INLINE);
    for (size_t i = 0; i < model->lights.count; i++) {
        json_write_string(json, NULL, model->lights.items[i].def.name);
    }
    json_end_list(json);
    json_begin_list(json, "variants", JSON_INLINE);
    for (size_t i = 0; i < model->variants.count; i++) {
        json_write_string(json, NULL, model->variants.items[i]);
    }
    json_end_list(json);
    dump_clips(json, model);
    json_end_object(json);
}

/* Each once, in the order of first use. */
static void dump_models(JsonWriter *json, const Stage *stage)
{
    Map seen = {0};
    for (size_t i = 0; i < stage->scene.placements.count; i++) {
        const Model *model = stage_model(stage, stage->scene.placements.items[i]->mesh);
        if (model && !map_get(&seen, model->shared.key)) {
            map_put(&seen, model->shared.key, model);
            dump_model(json, model);
        }
    }
    map_release(&seen);
}

static void dump_scene(Dump *dump)
{
    JsonWriter *json = &dump->json;
    const Scene *scene = &dump->stage->scene;
    json_begin_object(json, NULL, JSON_LINES);

    json_begin_list(json, "entities", JSON_LINES);
    entities_visit(scene, dump_entity, dump);
    json_end_list(json);

    json_begin_list(json, "lights", JSON_LINES);
    for (size_t i = 0; i < scene->lights.count; i++) {
        dump_light(dump, &scene->lights.items[i]);
    }
    json_end_list(json);

    json_begin_list(json, "models", JSON_LINES);
    dump_models(json, dump->stage);
    json_end_list(json);

    json_begin_list(json, "cameras", JSON_INLINE);
    for (size_t i = 0; i < scene->cameras.count; i++) {
        json_write_string(json, NULL, scene->cameras.items[i].name);
    }
    json_end_list(json);
    json_write_number(json, "duration", (float)stage_duration(dump->stage));

    json_end_object(json);
    json_finish(json);
}

/* The dump's `name` holds the group's PATH. */
static void dump_values(Dump *dump, const Resolved *group)
{
    const size_t path_size = dump->name.size;
    size_t index = 0;
    for (const Resolved *value = group->first; value && !dump->has_failed; value = value->next) {
        resolved_add_step(&dump->name, value, index++);
        if (value->first) {
            dump_values(dump, value);
        } else {
            json_write_raw(&dump->json, dump->name.data, value->json ? value->json : "{}");
            print_if_long(dump);
        }
        text_truncate(&dump->name, path_size);
    }
}

static void dump_in_full(Dump *dump)
{
    JsonWriter *json = &dump->json;
    ResolvedTree tree = {0};
    resolved_add_values(&tree, dump->stage, RESOLVE_ALL);
    resolved_add_files(&tree, dump->stage);
    json_begin_object(json, NULL, JSON_LINES);

    json_begin_object(json, "values", JSON_LINES);
    dump_values(dump, &tree.values);
    json_end_object(json);

    json_begin_object(json, "files", JSON_LINES);
    for (const Resolved *file = tree.files.first; file; file = file->next) {
        json_write_raw(json, file->key, file->json);
    }
    json_end_object(json);

    json_end_object(json);
    json_finish(json);
    resolved_release(&tree);
}

static bool print_dump(const Stage *stage, const Options *options, Error *error)
{
    Dump dump = {.stage = stage, .moment.time = options->time, .error = error};
    dump.json.out = &dump.out;
    if (options->given[OPTION_FULL]) {
        dump_in_full(&dump);
    } else {
        dump_scene(&dump);
    }
    const bool ok = !dump.has_failed && command_print(&dump.out, error);
    text_release(&dump.out);
    text_release(&dump.name);
    return ok;
}

bool command_dump(Options *options, Error *error)
{
    Studio studio;
    command_init_studio(&studio, options, STUDIO_ONLY_LOADS);
    const bool ok = studio_open(&studio, options->words.items[0], error) &&
                    print_dump(studio.stage, options, error);
    studio_release(&studio);
    return ok;
}
