/* Sends diagnostics to the editor, file by file, and takes back those that have gone. */
#ifndef LSP_PUBLISHER_H
#define LSP_PUBLISHER_H

#include "base/buffers.h"
#include "base/diagnostics.h"
#include "lsp/client.h"

/* Set `client` and zero the rest. */
typedef struct Publisher {
    const Client *client;
    ARRAY(char *) marked; /* The files that the editor has any for. */
} Publisher;

/* They are all that there are, and were found in these buffers. Every buffer gets its list. */
void publisher_send(Publisher *publisher, const Diagnostics *const *sets, size_t set_count,
                    const Buffers *buffers);
void publisher_release(Publisher *publisher);

#endif
