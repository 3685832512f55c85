/* diorama view: the window. With no file, as after a double click, it opens the sample scene. */
#include "cli/options.h"
#include "stage/shader_library.h"
#include "viewer/viewer.h"

Fault command_view(Options *options)
{
    Error error;
    if (!options->words.count) {
        ARRAY_PUSH(options->words,
                   path_join(&options->arena, data_folder(&options->arena), "scenes/cubes.json"));
    }
    for (size_t i = 0; i < options->words.count; i++) {
        if (system_file_info(options->words.items[i]).kind != FILE_REGULAR) {
            error_fill(&error, FAULT_INPUT,
                       "there is no file %s; \"diorama new\" writes a starter scene",
                       options->words.items[i]);
            return console_error(&error);
        }
    }
    const ViewerDesc desc = {options->words.items,
                             options->words.count,
                             options->overrides.items,
                             options->overrides.count,
                             options->given[OPTION_CAMERA],
                             options->given[OPTION_SHADERS],
                             options->size[0],
                             options->size[1],
                             options->time,
                             options->gpu};
    return viewer_run(&desc, &error) ? FAULT_NONE : console_error(&error);
}
