#include "cli/studio.h"

#include "syntax/address.h"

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
    studio->starting = draws ? thread_try_start(create_device, studio) : NULL;
    if (draws && !studio->starting) {
        create_device(studio);
    }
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
    map_release(&studio->reported);
    inputs_release(&studio->inputs);
    return ok ? FAULT_NONE : MAX(studio->error.fault, FAULT_INPUT);
}

void studio_use_stage(Studio *studio, const Stage *stage)
{
    shared_retain(stage);
    shared_release(studio->stage);
    studio->stage = stage;
}

typedef ARRAY(Override) Overrides;

/* A document that starts from a base has no tests to change. */
static void add_overrides(Overrides *all, const DocumentDesc *desc, const Override *list,
                          size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!desc->base || !path_starts_with_key(list[i].path, "tests")) {
            ARRAY_PUSH(*all, list[i]);
        }
    }
}

bool studio_load(Studio *studio, const DocumentDesc *desc)
{
    Overrides all = {0};
    add_overrides(&all, desc, desc->overrides, desc->override_count);
    add_overrides(&all, desc, studio->options->overrides.items, studio->options->overrides.count);
    DocumentDesc whole = *desc;
    whole.overrides = all.items;
    whole.override_count = all.count;
    Watch read = {0};
    diagnostics_release(&studio->diagnostics);
    const Stage *stage = loader_load(studio->loader, &whole, NULL, &read, &studio->diagnostics);
    shared_release(studio->stage);
    studio->stage = stage;
    studio->error = (Error){.fault = studio->diagnostics.blames_machine ? FAULT_MACHINE : 0};
    inputs_add(&studio->inputs, &read);
    if (stage) {
        inputs_add_textures(&studio->inputs, stage);
    }
    watch_release(&read);
    free(all.items);
    return stage != NULL;
}

bool studio_open(Studio *studio, const char *path)
{
    const bool ok = studio_load(studio, &(DocumentDesc){.path = path});
    console_diagnostics(&studio->diagnostics);
    return ok;
}

void studio_report_new(Studio *studio)
{
    /* Merging leaves out whatever has been seen. */
    Diagnostics fresh = {.seen = studio->reported};
    diagnostics_merge(&fresh, &studio->diagnostics);
    const Diagnostics *all = &studio->diagnostics;
    if (fresh.list.count) {
        fresh.warnings += all->errors + all->warnings - all->list.count; /* Those only counted. */
        console_diagnostics(&fresh);
    }
    studio->reported = fresh.seen;
    fresh.seen = (Map){0};
    diagnostics_release(&fresh);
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
        renderer_set_stage(studio->renderer, studio->stage);
        studio->uploaded = studio->stage;
        studio->warned_of_nans = false;
    }
    return renderer_draw(studio->renderer, shot, &studio->error) &&
           (!out || renderer_read(studio->renderer, out, &studio->error));
}

bool studio_warn_of_nans(Studio *studio)
{
    Diagnostics found = {0};
    const bool ok =
        studio->warned_of_nans || renderer_warn_of_nans(studio->renderer, &found, &studio->error);
    studio->warned_of_nans |= found.warnings > 0;
    console_diagnostics(&found);
    diagnostics_release(&found);
    return ok;
}

bool studio_may_write(Studio *studio, const char *path)
{
    return output_is_allowed(&studio->inputs, studio->stage, path, &studio->error);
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
