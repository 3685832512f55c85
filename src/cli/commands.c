#include "cli/commands.h"

#include "base/console.h"

void command_init_studio(Studio *studio, const Options *options, StudioUse use)
{
    const StudioDesc desc = {
        .gpu = use == STUDIO_DRAWS ? &options->gpu : NULL,
        .shader_folder = options->given[OPTION_SHADERS],
        .overrides = options->overrides.items,
        .override_count = options->overrides.count,
        .camera = options->given[OPTION_CAMERA],
        .width = options->width,
        .height = options->height,
        .time = options->time,
    };
    studio_init(studio, &desc);
}

bool command_find_scenes(const Options *options, SceneFiles *out, Error *error)
{
    for (size_t i = 0; i < options->words.count; i++) {
        if (!scene_files_add(out, options->words.items[i], error)) {
            return false;
        }
    }
    return true;
}

bool command_print(Text *text, Error *error)
{
    if (!console_result(text)) {
        error_fill_reported(error, FAULT_MACHINE);
        return false;
    }
    return true;
}
