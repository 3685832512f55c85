/* diorama set: changes values in a file, and no other byte. */
#include "base/console.h"
#include "cli/commands.h"
#include "stage/save.h"

static bool make_drafts(void *edit, Drafts *drafts, Diagnostics *diagnostics)
{
    return edit_apply(drafts, edit, diagnostics);
}

/* The words are the file, and then the changes. */
static bool parse_edit(Options *options, EditDesc *out, Error *error)
{
    const size_t count = options->words.count - 1;
    Override *changes = ARENA_NEW(&options->arena, Override, count);
    for (size_t i = 0; i < count; i++) {
        const char *word = options->words.items[i + 1];
        if (!parse_assignment(&options->arena, word, "set", &changes[i], error)) {
            return false;
        }
    }
    *out = (EditDesc){
        .path = options->words.items[0],
        .changes = changes,
        .change_count = count,
        .mode = options->given[OPTION_AT_SOURCE] ? OVERRIDE_AT_SOURCE : OVERRIDE_HERE,
    };
    return true;
}

bool command_set(Options *options, Error *error)
{
    EditDesc edit;
    if (!parse_edit(options, &edit, error)) {
        return false;
    }
    Loader *loader = loader_create(options->given[OPTION_SHADERS], console_progress);
    Diagnostics diagnostics = {0};
    const bool ok = save_scene(loader, edit.path, make_drafts, &edit, &diagnostics, error);
    console_diagnostics(&diagnostics);
    diagnostics_release(&diagnostics);
    loader_destroy(loader);
    return ok;
}
