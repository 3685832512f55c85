#include "asset/model.h"

#include "asset/model_wire.h"
#include "base/helper.h"

#include <stdlib.h>

/* The importer's limits, which docs/scenes.md states. They grow with the files that it reads. */
static const ProcessUsage base_limits = {.seconds = 8, .bytes = 768 * BYTES_PER_MIB};
#define SECONDS_PER_MIB 2.0
enum { BYTES_PER_BYTE = 256 }; /* Of memory, for each in a file. */

bool model_has_extension(const char *path)
{
    static const char *const extensions[] = {".gltf", ".glb", ".obj", ".fbx",
                                             ".stl",  ".ply", ".dae"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (string_ends_with(path, extensions[i])) {
            return true;
        }
    }
    return false;
}

static void destroy_model(void *object)
{
    Model *model = object;
    for (size_t i = 0; i < model->meshes.count; i++) {
        shared_release(model->meshes.items[i].mesh);
    }
    free(model->meshes.items);
    free(model->materials.items);
    free(model->nodes.items);
    free(model->cameras.items);
    free(model->warnings.items);
    watch_release(&model->watch);
    arena_release(&model->arena);
}

Model *model_create(void)
{
    Model *model = shared_create(sizeof *model, 0, destroy_model);
    model->bounds = box_empty();
    return model;
}

/* Each file raises the limits once, however often it is read. */
static void note_file(Model *model, Helper *importer, const ImportNews *news)
{
    const size_t known = model->watch.files.count;
    const Watched file = {
        .path = news->text,
        .stamp = news->file.stamp,
        .identity = news->file.identity,
        .was_held = system_file_is_held(news->text),
    };
    watch_keep(&model->watch, file);
    if (model->watch.files.count == known) {
        return;
    }
    const uint64_t whole_mib = news->file.size / BYTES_PER_MIB;
    const ProcessUsage more = {
        .seconds = SECONDS_PER_MIB * (double)whole_mib,
        .bytes = BYTES_PER_BYTE * news->file.size,
    };
    helper_allow(importer, more);
}

typedef struct Reception {
    Model *model;
    Helper *importer;
} Reception;

static void receive(void *context)
{
    const Reception *reception = context;
    Model *model = reception->model;
    Wire *reply = helper_reply(reception->importer);
    ImportNews news = {0};
    wire_import_news(reply, &model->arena, &news);
    while (!reply->failed && news.kind == NEWS_OF_FILE) {
        note_file(model, reception->importer, &news);
        wire_import_news(reply, &model->arena, &news);
    }
    if (news.kind == NEWS_OF_MODEL) {
        model->shared.key = watch_hash(&model->watch);
        wire_model(reply, model);
    } else if (!reply->failed) {
        error_fill(&model->failure, FAULT_INPUT, "%s", news.text);
    }
}

Model *model_load(const char *path)
{
    Model *model = model_create();
    if (!model_has_extension(path)) {
        error_fill(&model->failure, FAULT_INPUT,
                   "%s is not a .gltf, .glb, .obj, .fbx, .stl, .ply or .dae file", path);
        return model;
    }
    Helper *importer = helper_start("diorama-import", base_limits);
    wire_string(helper_request(importer), NULL, &path);
    const bool had_memory =
        memory_guard(receive, &(Reception){.model = model, .importer = importer});
    Error error;
    if (!helper_finish(importer, "the importer", &error)) {
        error_fill(&model->failure, error.fault, "cannot load %s: %s", path, error.message);
    }
    if (!had_memory) {
        memory_exhausted(); /* Now that the importer has been ended. */
    }
    return model;
}
