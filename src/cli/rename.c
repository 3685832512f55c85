/* diorama rename: gives a thing a new name, in all that refers to it too. */
#include "cli/commands.h"

bool command_rename(Options *options, Error *error)
{
    const EditOp op = {
        .kind = EDIT_RENAME,
        .path = options->words.items[1],
        .value = options->words.items[2],
        .label = "rename",
    };
    return command_edit(options, &op, 1, error);
}
