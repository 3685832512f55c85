/* The messages of the Language Server Protocol on standard input and output: JSON-RPC, each after a
 * header that gives its length. */
#ifndef LSP_CLIENT_H
#define LSP_CLIENT_H

#include "base/diagnostics.h"
#include "base/thread.h"
#include "syntax/writer.h"

typedef enum Arrival {
    ARRIVAL_MESSAGE,
    ARRIVAL_MALFORMED, /* The next call looks for the next header. */
    ARRIVAL_END,
} Arrival;

/* Waits for one, and replaces `body` with it. For one thread. */
Arrival client_receive(Text *body, Error *error);

/* Set `mutex`, which the caller destroys. Any thread may then send. */
typedef struct Client {
    Mutex *mutex;
} Client;

/* One that is being written. It may not move. */
typedef struct Message {
    Text text;
    JsonWriter json;
} Message;

/* Each leaves the writer in the message's object. An `id` is JSON; a notification's is null. */
void message_begin_call(Message *message, const char *id, const char *method);
void message_begin_reply(Message *message, const char *id);
void client_send(const Client *client, Message *message); /* Ends and releases it. */

void client_show(const Client *client, Severity severity, const char *words); /* To the user. */
int protocol_severity(Severity severity); /* Of a message, or of a diagnostic. */

#endif
