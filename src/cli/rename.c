/* diorama rename: gives a thing a new name, in all that refers to it too. */
#include "base/console.h"
#include "cli/commands.h"
#include "lsp/users.h"

bool command_rename(Options *options, Error *error)
{
    const EditOp op = {
        .kind = EDIT_RENAME,
        .path = options->words.items[1],
        .value = options->words.items[2],
        .label = "rename",
    };
    if (!command_edit(options, &op, 1, error)) {
        return false;
    }
    if (path_is_piece(options->words.items[0]) || options->given[OPTION_AT_SOURCE]) {
        console_message("diorama: warning: any other scenes that include these files still use "
                        "the old name; an editor's rename, through diorama lsp, changes those too");
    }
    return true;
}
