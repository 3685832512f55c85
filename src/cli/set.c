/* diorama set: changes values in a file, and no other byte. */
#include "cli/studio.h"
#include "load/save.h"

Fault command_set(Options *options)
{
    Studio studio;
    studio_init(&studio, options, false);
    const size_t count = options->words.count - 1;
    Override *changes = ARENA_NEW(&options->arena, Override, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = parse_assignment(&options->arena, options->words.items[i + 1], &changes[i],
                              &studio.error);
    }
    ok = ok && save_changes(studio.loader, options->words.items[0], changes, count,
                            options->given[OPTION_AT_SOURCE], &studio.diagnostics, &studio.error);
    console_diagnostics(&studio.diagnostics);
    return studio_finish(&studio, ok);
}
