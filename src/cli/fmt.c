/* diorama fmt: lays scene files out in one style. */
#include "base/console.h"
#include "cli/commands.h"
#include "syntax/tidy.h"

/* Leaves the tidy text as the file's draft. */
static bool draft_tidy_text(Drafts *drafts, const char *path, Error *error)
{
    if (model_has_extension(path)) {
        return FAIL(error, FAULT_INPUT, "%s is a model, and not a scene", path);
    }
    if (!drafts_begin_from_disk(drafts, path, error)) {
        return false;
    }
    const Draft *file = drafts_find(drafts, path);
    const Source *source = source_create(&drafts->arena, path, file->text, file->size);
    Diagnostics diagnostics = {0};
    Text tidy = {0};
    const bool ok = tidy_text(source, &tidy, &diagnostics);
    if (ok) {
        drafts_replace(drafts, path, &tidy);
    } else {
        console_diagnostics(&diagnostics);
        error_fill_reported(error, FAULT_INPUT);
    }
    diagnostics_release(&diagnostics);
    return ok;
}

/* Lists the file in `changed` if it is not tidy. */
static bool format_file(const Options *options, const char *path, Text *changed, Error *error)
{
    Drafts drafts = {0};
    bool ok = draft_tidy_text(&drafts, path, error);
    if (ok && drafts_differ(&drafts, 0)) {
        ok = options->given[OPTION_CHECK] || drafts_write(&drafts, error) == DRAFTS_WRITTEN;
        if (ok) {
            text_add_printable(changed, path, strlen(path));
            text_add(changed, "\n");
        }
    }
    drafts_release(&drafts);
    return ok;
}

/* It goes on past a file that fails. */
static bool format_all(const Options *options, const SceneFiles *files, Error *error)
{
    Fault worst = FAULT_NONE;
    Text changed = {0};
    for (size_t i = 0; i < files->paths.count; i++) {
        Error failure;
        if (!format_file(options, files->paths.items[i], &changed, &failure)) {
            const Fault fault = console_error(&failure);
            worst = MAX(worst, fault);
        }
    }
    if (options->given[OPTION_CHECK] && changed.size > 0) {
        worst = MAX(worst, FAULT_INPUT);
    }
    if (!command_print(&changed, error)) {
        return false;
    }
    if (worst != FAULT_NONE) {
        error_fill_reported(error, worst);
    }
    return worst == FAULT_NONE;
}

bool command_fmt(Options *options, Error *error)
{
    SceneFiles files = {.takes_includes = true};
    const bool ok =
        command_find_scenes(options, &files, error) && format_all(options, &files, error);
    scene_files_release(&files);
    return ok;
}
