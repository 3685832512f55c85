/* What the server does for each method of the protocol. server.c sees to the rest of JSON-RPC. */
#ifndef LSP_METHODS_H
#define LSP_METHODS_H

#include "lsp/answers.h"
#include "lsp/checker.h"
#include "lsp/preview.h"

/* Set the first two, and zero the rest. */
typedef struct Service {
    const Client *client;
    const ViewerDesc *viewer;
    /* These two are null until "initialize". */
    Checker *checker;
    Preview *preview;
    EditForm edit_form;
    Workspace workspace;
    Reading reading;
    Catalog catalog;
    Text last_file; /* That the user was at, for a command that names none. */
    Text cursor;    /* The file and the PATH that the preview last heard of. */
    bool is_shut_down;
} Service;

/* One message. All is borrowed. */
typedef struct Call {
    Arena *arena;
    const char *method;
    const Node *params; /* May be null. */
    JsonWriter *reply;  /* For the "result". What a notification writes there is thrown away. */
} Call;

bool service_knows(const char *method);
/* For one that it knows. It fails with FAULT_USAGE if the params are wrong. */
bool service_perform(Service *service, const Call *call, Error *error);
void service_release(Service *service);

#endif
