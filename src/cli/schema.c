/* diorama schema: the scene format as JSON Schema, or as the reference page. */
#include "cli/commands.h"
#include "format/describe.h"

bool command_schema(Options *options, Error *error)
{
    /* Here alone, JSON is the default. */
    const bool wants_text = options->given[OPTION_FORMAT] && !options->json;
    Text out = {0};
    if (wants_text) {
        describe_reference(&out);
    } else {
        describe_schema(&out);
    }
    return command_print(&out, error);
}
