/* diorama set: changes values in a file, and no other byte. */
#include "cli/studio.h"
#include "stage/save.h"

static bool make_drafts(void *edit, Drafts *drafts, Diagnostics *diagnostics)
{
    return edit_apply(drafts, edit, diagnostics);
}

Fault command_set(Options *options)
{
    Studio studio;
    studio_init(&studio, options, false);
    const size_t count = options->words.count - 1;
    Override *changes = ARENA_NEW(&options->arena, Override, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = parse_assignment(&options->arena, options->words.items[i + 1], "set", &changes[i],
                              &studio.error);
    }
    EditDesc edit = {.path = options->words.items[0],
                     .changes = changes,
                     .change_count = count,
                     .mode = options->given[OPTION_AT_SOURCE] ? OVERRIDE_AT_SOURCE : OVERRIDE_HERE};
    ok = ok && save_scene(studio.loader, edit.path, make_drafts, &edit, &studio.diagnostics,
                          &studio.error);
    console_diagnostics(&studio.diagnostics);
    return studio_finish(&studio, ok);
}
