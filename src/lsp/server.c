#include "lsp/server.h"

#include "lsp/methods.h"
#include "syntax/json.h"

/* JSON-RPC's, and the protocol's own. */
typedef enum ErrorCode {
    CODE_PARSE_ERROR = -32700,
    CODE_INVALID_REQUEST = -32600,
    CODE_METHOD_NOT_FOUND = -32601,
    CODE_INVALID_PARAMS = -32602,
    CODE_NOT_INITIALIZED = -32002,
    CODE_REQUEST_FAILED = -32803,
} ErrorCode;

enum { MAX_MESSAGE_VALUES = 1000000 }; /* docs/editors.md states it. */

static const char unknown_id[] = "null";

/* A notification has no id. Its error goes out under none, which an editor logs. */
static void send_error(const Client *client, const char *id, ErrorCode code, const char *words)
{
    Message message;
    message_begin_reply(&message, id ? id : unknown_id);
    json_begin_object(&message.json, "error", JSON_INLINE);
    json_write_integer(&message.json, "code", code);
    json_write_string(&message.json, "message", words);
    json_end_object(&message.json);
    client_send(client, &message);
}

/* What memory_guard runs. */
typedef struct Job {
    Service *service;
    Call call;
    bool ok;
    Error error;
} Job;

static void perform(void *context)
{
    Job *job = context;
    job->ok = service_perform(job->service, &job->call, &job->error);
}

/* `call` has all but its reply. */
static void answer(Service *service, const char *id, Call call)
{
    Message reply;
    message_begin_reply(&reply, id);
    call.reply = &reply.json;
    Job job = {.service = service, .call = call};
    if (!memory_guard(perform, &job)) {
        error_fill(&job.error, FAULT_MACHINE, "out of memory");
        service->reading = (Reading){0}; /* It may be half made. */
    }
    if (job.ok && id) {
        client_send(service->client, &reply);
        return;
    }
    text_release(&reply.text);
    if (!job.ok) {
        const bool blames_params = job.error.fault == FAULT_USAGE;
        send_error(service->client, id, blames_params ? CODE_INVALID_PARAMS : CODE_REQUEST_FAILED,
                   job.error.message);
    }
}

/* A notification that comes at the wrong time, or that we do not know, is passed over. */
static void take_call(Service *service, const char *id, Call call)
{
    const bool initializes = strcmp(call.method, "initialize") == 0;
    ErrorCode code = CODE_INVALID_REQUEST;
    const char *refusal = NULL;
    if (!service->checker && !initializes) {
        code = CODE_NOT_INITIALIZED;
        refusal = "the first request has to be initialize";
    } else if (service->checker && initializes) {
        refusal = "the server has been initialized already";
    } else if (service->is_shut_down) {
        refusal = "the server has been shut down";
    } else if (!service_knows(call.method)) {
        code = CODE_METHOD_NOT_FOUND;
        refusal = arena_format(call.arena, "there is no method %s", call.method);
    }
    if (!refusal) {
        answer(service, id, call);
    } else if (id) {
        send_error(service->client, id, code, refusal);
    }
}

/* As JSON. Null if it has none, or one of a type that an id cannot have. */
static const char *read_id(Arena *arena, const Node *message)
{
    const Node *id = node_named(message, "id");
    if (!node_is(id, NODE_NUMBER) && !node_is(id, NODE_STRING)) {
        return NULL;
    }
    return arena_copy(arena, id->source->text + id->start, id->end - id->start);
}

/* Returns false if it says to exit. */
static bool take_message(Service *service, Arena *arena, const Text *body)
{
    Diagnostics diagnostics = {0};
    const Source *source = source_create(arena, "message", text_string(body), body->size);
    const Node *message = json_parse_export(arena, source, MAX_MESSAGE_VALUES, &diagnostics);
    const Node *method = node_named(message, "method");
    const char *id = read_id(arena, message);
    const bool is_reply = node_named(message, "result") || node_named(message, "error");
    bool goes_on = true;
    if (diagnostics.codes & CODE_BIT(CODE_LIMIT)) {
        send_error(service->client, NULL, CODE_PARSE_ERROR,
                   "the message is past the limit of 1,000,000 values, nested 64 deep");
    } else if (!message) {
        const Diagnostic *first = diagnostics_first_error(&diagnostics);
        send_error(service->client, NULL, CODE_PARSE_ERROR,
                   arena_format(arena, "the message is not JSON: %s", first->message));
    } else if (node_is(method, NODE_STRING)) {
        goes_on = strcmp(method->string, "exit") != 0;
        const Call call = {
            .arena = arena, .method = method->string, .params = node_named(message, "params")};
        if (goes_on) {
            take_call(service, id, call);
        }
    } else if (!is_reply) {
        send_error(service->client, id, CODE_INVALID_REQUEST,
                   "a message has to be an object with a method, a result or an error");
    } else if (id && service->preview) {
        preview_take_reply(service->preview, message);
    }
    diagnostics_release(&diagnostics);
    return goes_on;
}

bool server_run(const ViewerDesc *viewer, Error *error)
{
    const Client client = {.mutex = mutex_create()};
    Service service = {.client = &client, .viewer = viewer};
    Text body = {0};
    bool goes_on = true;
    while (goes_on) {
        Error fault;
        const Arrival arrival = client_receive(&body, &fault);
        if (arrival == ARRIVAL_MALFORMED) {
            send_error(&client, NULL, CODE_PARSE_ERROR, fault.message);
            continue;
        }
        Arena arena = {0};
        goes_on = arrival == ARRIVAL_MESSAGE && take_message(&service, &arena, &body);
        arena_release(&arena);
    }
    const bool was_shut_down = service.is_shut_down;
    service_release(&service);
    mutex_destroy(client.mutex);
    text_release(&body);
    return was_shut_down || FAIL(error, FAULT_INPUT, "the editor ended without a shutdown");
}
