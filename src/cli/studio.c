#include "cli/studio.h"

#include <stdlib.h>
#include <string.h>

static void create_device(void *context)
{
    Studio *studio = context;
    studio->gpu = gpu_create(&studio->options->gpu, &studio->gpu_error);
}

void studio_init(Studio *studio, const Options *options, bool draws)
{
    *studio = (Studio){.options = options,
                       .loader = loader_create(options->given[OPTION_SHADERS], console_progress)};
    studio->starting = draws ? thread_start(create_device, studio) : NULL;
}

Fault studio_finish(Studio *studio, bool ok)
{
    if (!ok && studio->error.message[0]) {
        console_error(&studio->error);
    }
    thread_join(studio->starting);
    renderer_destroy(studio->renderer);
    gpu_destroy(studio->gpu);
    shared_release(studio->stage);
    loader_destroy(studio->loader);
    diagnostics_release(&studio->diagnostics);
    return ok ? FAULT_NONE : MAX(studio->error.fault, FAULT_INPUT);
}

bool studio_load(Studio *studio, const char *path, const Override *extra, size_t extra_count,
                 bool loud)
{
    const size_t count = extra_count + studio->options->overrides.count;
    Override *overrides = NEW(Override, count);
    for (size_t i = 0; i < count; i++) {
        overrides[i] =
            i < extra_count ? extra[i] : studio->options->overrides.items[i - extra_count];
    }
    diagnostics_release(&studio->diagnostics);
    const Stage *stage =
        loader_load(studio->loader,
                    &(DocumentDesc){.path = path, .overrides = overrides, .override_count = count},
                    NULL, NULL, &studio->diagnostics);
    shared_release(studio->stage);
    studio->stage = stage;
    studio->error = (Error){0};
    free(overrides);
    if (loud) {
        console_diagnostics(&studio->diagnostics);
    }
    return stage;
}

bool studio_shot(Studio *studio, const char *camera, Shot *out)
{
    const Options *options = studio->options;
    const uint32_t *size =
        options->given[OPTION_SIZE] ? options->size : studio->stage->scene.file.render.size;
    *out = (Shot){.width = size[0], .height = size[1], .moment.time = options->time};
    return stage_camera(studio->stage, camera ? camera : options->given[OPTION_CAMERA],
                        &out->camera, &studio->error);
}

bool studio_draw(Studio *studio, const Shot *shot, Picture *out)
{
    thread_join(studio->starting);
    studio->starting = NULL;
    if (!studio->gpu) {
        studio->error = studio->gpu_error;
        return false;
    }
    studio->renderer = studio->renderer ? studio->renderer : renderer_create(studio->gpu);
    if (studio->uploaded != studio->stage) {
        renderer_set_stage(studio->renderer, studio->uploaded = studio->stage);
    }
    return renderer_draw(studio->renderer, shot, &studio->error) &&
           (!out || renderer_read(studio->renderer, out, &studio->error));
}

bool studio_print(Studio *studio, Text *text)
{
    return console_result(text) || FAIL(&studio->error, FAULT_MACHINE, "%s", "");
}

typedef struct Search {
    Arena *arena;
    const char *folder;
    Paths *found;
    Map *visited; /* Links can lead in a circle. */
} Search;

static bool search_folder(Search search);

static void visit_entry(void *context, const char *name)
{
    Search inner = *(const Search *)context;
    if (name[0] == '.' || name[0] == '_') {
        return;
    }
    inner.folder = path_join(inner.arena, inner.folder, name);
    if (system_file_info(inner.folder).kind == FILE_FOLDER && search_folder(inner)) {
        return;
    }
    /* A folder that cannot be listed is kept, so that it fails like a file that cannot be read. */
    if (system_file_info(inner.folder).kind == FILE_FOLDER ||
        (string_ends_with(name, ".json") && !string_ends_with(name, ".schema.json"))) {
        ARRAY_PUSH(*inner.found, inner.folder);
    }
}

static bool search_folder(Search search)
{
    const uint64_t identity = system_file_info(search.folder).identity;
    if (map_get(search.visited, identity)) {
        return true;
    }
    map_put(search.visited, identity, search.folder);
    return system_list_folder(search.folder, visit_entry, &search);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool find_scenes(Options *options, Paths *out, Error *error)
{
    for (size_t i = 0; i < options->words.count; i++) {
        const char *word = options->words.items[i];
        const size_t before = out->count;
        Map visited = {0};
        if (system_file_info(word).kind == FILE_FOLDER) {
            search_folder((Search){&options->arena, word, out, &visited});
        } else {
            ARRAY_PUSH(*out, word);
        }
        map_release(&visited);
        if (out->count == before) {
            return FAIL(error, FAULT_INPUT, "%s holds no scenes (*.json)", word);
        }
        qsort(out->items + before, out->count - before, sizeof *out->items, compare_paths);
    }
    return true;
}
