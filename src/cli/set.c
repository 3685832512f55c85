/* diorama set: changes values in a file, and no other byte. */
#include "cli/commands.h"

/* The words are the file, and then the changes. */
bool command_set(Options *options, Error *error)
{
    const size_t count = options->words.count - 1;
    EditOp *ops = ARENA_NEW(&options->arena, EditOp, count);
    for (size_t i = 0; i < count; i++) {
        Override change;
        if (!parse_assignment(&options->arena, options->words.items[i + 1], "set", &change,
                              error)) {
            return false;
        }
        ops[i] = (EditOp){
            .kind = EDIT_SET, .path = change.path, .value = change.value, .label = change.label};
    }
    return command_edit(options, ops, count, error);
}
