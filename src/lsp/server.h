/* A language server on standard input and output.
 *
 * This thread takes the messages, and answers each from the text alone. The checker loads assets
 * and shaders on another, and the preview's window runs on a third. */
#ifndef LSP_SERVER_H
#define LSP_SERVER_H

#include "viewer/viewer.h"

/* Returns when the editor says so, or has gone. It fails unless a shutdown came first. `viewer` is
 * for the preview, and needs no files. */
bool server_run(const ViewerDesc *viewer, Error *error);

#endif
