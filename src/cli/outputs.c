#include "cli/outputs.h"

#include "asset/model.h"

#include <string.h>

void inputs_add(Inputs *inputs, const Watch *files)
{
    for (size_t i = 0; i < files->files.count; i++) {
        map_put(&inputs->identities, files->files.items[i].identity, inputs);
    }
}

void inputs_release(Inputs *inputs)
{
    map_release(&inputs->identities);
}

/* The first character that is not blank, or 0. */
static char first_character(const char *path)
{
    char start[256] = "";
    FILE *file = system_open(path);
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    const char *text = start + utf8_mark_size(start, strlen(start));
    return text[strspn(text, " \t\r\n")];
}

/* A scene need not be named .json, and a broken one is still a scene. Of our outputs, only XML and
 * HTML can have been given that name. */
static bool is_scene(const char *path)
{
    const char first = first_character(path);
    return first == '{' || first == '/' || (first != '<' && string_ends_with(path, ".json"));
}

bool output_is_allowed(const Inputs *inputs, const char *path, Error *error)
{
    const FileInfo info = system_file_info(path);
    if (info.kind != FILE_REGULAR) {
        return true;
    }
    const char *reason = NULL;
    if (map_get(&inputs->identities, info.identity)) {
        reason = "this command reads it";
    } else if (model_has_extension(path)) {
        reason = "it is a model";
    } else if (info.size && is_scene(path)) {
        reason = "it is a scene";
    }
    return !reason || FAIL(error, FAULT_INPUT, "%s was not replaced: %s", path, reason);
}
