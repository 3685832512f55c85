/* diorama view: the window. With no file, as after a double click, it opens the sample scene. */
#include "cli/commands.h"
#include "stage/shader_library.h"
#include "viewer/viewer.h"

bool command_view(Options *options, Error *error)
{
    if (options->words.count == 0) {
        Arena *arena = &options->arena;
        ARRAY_PUSH(options->words, path_join(arena, data_folder(arena), "scenes/cubes.json"));
    }
    for (size_t i = 0; i < options->words.count; i++) {
        const char *path = options->words.items[i];
        if (system_file_info(path).kind != FILE_REGULAR) {
            return FAIL(error, FAULT_INPUT,
                        "there is no file %s; \"diorama new\" writes a starter scene", path);
        }
    }
    const ViewerDesc desc = {
        .files = options->words.items,
        .file_count = options->words.count,
        .overrides = options->overrides.items,
        .override_count = options->overrides.count,
        .camera = options->given[OPTION_CAMERA],
        .shader_folder = options->given[OPTION_SHADERS],
        .width = options->width,
        .height = options->height,
        .time = options->time,
        .gpu = options->gpu,
    };
    return viewer_run(&desc, error);
}
