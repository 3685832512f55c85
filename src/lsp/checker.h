/* Does what "diorama check" does to the editor's texts, and publishes the result. It has a thread
 * of its own, since a model or a shader may take seconds. It follows the files on disk too. */
#ifndef LSP_CHECKER_H
#define LSP_CHECKER_H

#include "lsp/client.h"
#include "lsp/workspace.h"

typedef struct Checker Checker;

/* Both are borrowed, and the folder may be null. Returns null if no thread can be started. */
Checker *checker_create(const Client *client, const char *shader_folder);
void checker_destroy(Checker *checker); /* Accepts null. */

/* Takes the place of any request that has not been started. */
void checker_request(Checker *checker, const Workspace *workspace);

#endif
