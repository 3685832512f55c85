#include "lsp/client.h"

#include "base/system.h"
#include "format/limits.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_MESSAGE_MIB = 2 * MAX_SCENE_MIB, /* A scene, with its escapes. docs/editors.md states it. */
    KEPT_LINE_BYTES = 256,
    READ_BYTES = 1 << 16,
    PROTOCOL_ERROR = 1,
    PROTOCOL_WARNING = 2,
};

static const char length_label[] = "content-length:";

/* Keeps the end of a long line, in lower case: after a body that was longer than its header said,
 * the next header ends such a line. Returns false at the end of the input. */
static bool read_line(Text *line)
{
    text_truncate(line, 0);
    for (int c = getchar(); c != '\n'; c = getchar()) {
        if (c == EOF) {
            return false;
        }
        if (line->size == (size_t)2 * KEPT_LINE_BYTES) {
            memmove(line->data, line->data + KEPT_LINE_BYTES, KEPT_LINE_BYTES);
            text_truncate(line, KEPT_LINE_BYTES);
        }
        const char lower = ascii_lower((char)c);
        text_add_bytes(line, &lower, c == '\r' || c == '\0' ? 0 : 1);
    }
    return true;
}

/* Reads lines up to an empty one. */
static Arrival read_header(uint64_t *length, Error *error)
{
    Text line = {0};
    Arrival arrival = ARRIVAL_END;
    bool has_lines = false;
    bool has_length = false;
    while (arrival == ARRIVAL_END && read_line(&line)) {
        const char *label = strstr(text_string(&line), length_label);
        if (label) {
            const char *digits = label + strlen(length_label);
            digits += strspn(digits, " \t");
            const char *rest = digits + strspn(digits, DECIMAL_DIGITS);
            has_length = rest > digits && rest[strspn(rest, " \t")] == '\0';
            *length = strtoull(digits, NULL, 10);
        }
        if (line.size == 0 && has_lines) {
            arrival = has_length ? ARRIVAL_MESSAGE : ARRIVAL_MALFORMED;
        }
        has_lines = has_lines || line.size > 0;
    }
    text_release(&line);
    if (arrival == ARRIVAL_MALFORMED) {
        error_fill(error, FAULT_INPUT, "a message's header needs a Content-Length, in digits");
    }
    return arrival;
}

Arrival client_receive(Text *body, Error *error)
{
    uint64_t length = 0;
    const Arrival arrival = read_header(&length, error);
    if (arrival != ARRIVAL_MESSAGE) {
        return arrival;
    }
    if (length > MAX_MESSAGE_MIB * BYTES_PER_MIB) {
        error_fill(error, FAULT_INPUT,
                   "a message of %" PRIu64 " bytes is larger than the limit of %d MiB", length,
                   MAX_MESSAGE_MIB);
        return ARRIVAL_MALFORMED;
    }
    text_truncate(body, 0);
    while (body->size < length) {
        char bytes[READ_BYTES];
        const size_t count = fread(bytes, 1, (size_t)MIN(length - body->size, sizeof bytes), stdin);
        if (count == 0) {
            return ARRIVAL_END;
        }
        text_add_bytes(body, bytes, count);
    }
    return ARRIVAL_MESSAGE;
}

void message_begin_reply(Message *message, const char *id)
{
    *message = (Message){.json.out = &message->text};
    json_begin_object(&message->json, NULL, JSON_INLINE);
    json_write_string(&message->json, "jsonrpc", "2.0");
    if (id) {
        json_write_raw(&message->json, "id", id);
    }
}

void message_begin_call(Message *message, const char *id, const char *method)
{
    message_begin_reply(message, id);
    json_write_string(&message->json, "method", method);
}

/* If the editor has gone, the input ends too, and that is where it is noticed. */
void client_send(const Client *client, Message *message)
{
    json_end_object(&message->json);
    Text whole = {0};
    text_format(&whole, "Content-Length: %zu\r\n\r\n", message->text.size);
    text_add_bytes(&whole, message->text.data, message->text.size);
    mutex_lock(client->mutex);
    system_write_stream(stdout, whole.data, whole.size);
    mutex_unlock(client->mutex);
    text_release(&whole);
    text_release(&message->text);
}

int protocol_severity(Severity severity)
{
    return severity == DIAGNOSTIC_ERROR ? PROTOCOL_ERROR : PROTOCOL_WARNING;
}

void client_show(const Client *client, Severity severity, const char *words)
{
    Message message;
    message_begin_call(&message, NULL, "window/showMessage");
    json_begin_object(&message.json, "params", JSON_INLINE);
    json_write_integer(&message.json, "type", protocol_severity(severity));
    json_write_string(&message.json, "message", words);
    json_end_object(&message.json);
    client_send(client, &message);
}
