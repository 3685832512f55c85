/* diorama check: loads scenes with their assets and shaders, with no GPU. */
#include "base/console.h"
#include "cli/commands.h"
#include "syntax/diagnostics_json.h"

typedef struct Tally {
    size_t failed;
    bool blames_machine;
} Tally;

/* The studio is left with the file's stage and diagnostics. Returns whether it passes. */
static bool check_file(const Options *options, Studio *studio, const char *path, Tally *tally)
{
    const bool loaded = studio_load(studio, &(DocumentDesc){.path = path});
    const bool warnings_fail = options->given[OPTION_STRICT] && studio->diagnostics.warnings > 0;
    const bool passes = loaded && !warnings_fail;
    if (!passes) {
        tally->failed++;
    }
    if (studio->diagnostics.blames_machine) {
        tally->blames_machine = true;
    }
    return passes;
}

static Tally check_as_text(const Options *options, Studio *studio, const SceneFiles *scenes,
                           Text *out)
{
    Tally tally = {0};
    const size_t count = scenes->paths.count;
    for (size_t i = 0; i < count; i++) {
        check_file(options, studio, scenes->paths.items[i], &tally);
        console_diagnostics(&studio->diagnostics);
    }
    text_format(out, "%zu %s checked, %zu failed\n", count, count == 1 ? "file" : "files",
                tally.failed);
    return tally;
}

static Tally check_as_json(const Options *options, Studio *studio, const SceneFiles *scenes,
                           Text *out)
{
    Tally tally = {0};
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_begin_list(&json, "files", JSON_LINES);
    for (size_t i = 0; i < scenes->paths.count; i++) {
        const char *path = scenes->paths.items[i];
        const bool passes = check_file(options, studio, path, &tally);
        const Scene *scene = studio->stage ? &studio->stage->scene : NULL;
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_string(&json, "path", path);
        json_write_bool(&json, "ok", passes);
        json_write_integer(&json, "entities", scene ? scene->expansion->count : 0);
        json_write_integer(&json, "lights", scene ? (int64_t)scene->lights.count : 0);
        json_write_diagnostics(&json, "diagnostics", &studio->diagnostics);
        json_end_object(&json);
    }
    json_end_list(&json);
    json_end_object(&json);
    json_finish(&json);
    return tally;
}

static bool check_all(const Options *options, const SceneFiles *scenes, Error *error)
{
    Studio studio;
    command_init_studio(&studio, options, STUDIO_ONLY_LOADS);
    loader_check_unused(studio.loader);
    Text out = {0};
    const Tally tally = options->json ? check_as_json(options, &studio, scenes, &out)
                                      : check_as_text(options, &studio, scenes, &out);
    bool ok = command_print(&out, error);
    if (ok && tally.failed > 0) {
        error_fill_reported(error, tally.blames_machine ? FAULT_MACHINE : FAULT_INPUT);
        ok = false;
    }
    studio_release(&studio);
    return ok;
}

bool command_check(Options *options, Error *error)
{
    SceneFiles scenes = {0};
    const bool ok =
        command_find_scenes(options, &scenes, error) && check_all(options, &scenes, error);
    scene_files_release(&scenes);
    return ok;
}
