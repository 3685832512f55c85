/* diorama lsp: the language server, which an editor starts. */
#include "cli/commands.h"
#include "lsp/server.h"

bool command_lsp(Options *options, Error *error)
{
    const ViewerDesc preview = {
        .shader_folder = options->given[OPTION_SHADERS],
        .width = options->width,
        .height = options->height,
        .gpu = options->gpu,
    };
    return server_run(&preview, error);
}
