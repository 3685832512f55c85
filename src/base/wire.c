#include "base/wire.h"

#include <string.h>

bool wire_receives(const Wire *wire)
{
    return wire->receive != NULL;
}

void wire_require(Wire *wire, bool condition)
{
    if (!condition) {
        wire->failed = true;
    }
}

static void send_bytes(Wire *wire, const void *bytes, size_t size)
{
    if (size > 0 && !wire->failed) {
        wire_require(wire, wire->send(wire->context, bytes, size));
    }
}

static void receive_bytes(Wire *wire, void *bytes, size_t size)
{
    if (size > 0 && !wire->failed) {
        wire_require(wire, wire->receive(wire->context, bytes, size));
    }
    if (size > 0 && wire->failed) {
        memset(bytes, 0, size);
    }
}

void wire_bytes(Wire *wire, void *bytes, size_t size)
{
    if (wire_receives(wire)) {
        receive_bytes(wire, bytes, size);
    } else {
        send_bytes(wire, bytes, size);
    }
}

void wire_flag(Wire *wire, bool *flag)
{
    uint8_t byte = *flag;
    WIRE_VALUE(wire, byte);
    *flag = byte != 0;
}

void wire_count(Wire *wire, size_t *count, size_t item_size)
{
    WIRE_VALUE(wire, *count);
    if (wire_receives(wire) && *count > wire->largest_block / item_size) {
        wire->failed = true;
        *count = 0;
    }
}

void *wire_room(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size)
{
    wire_count(wire, count, item_size);
    if (!wire_receives(wire)) {
        return items;
    }
    *capacity = *count;
    return memory_alloc(*count, item_size);
}

void wire_text(Wire *wire, Text *text)
{
    wire_count(wire, &text->size, 1);
    if (wire_receives(wire)) {
        text->capacity = text->size + 1;
        text->data = memory_alloc(text->capacity, 1);
    }
    wire_bytes(wire, text->data, text->size);
}

/* Its size counts the terminator, which is not sent, so that 0 can stand for null. */
void wire_string(Wire *wire, Arena *arena, const char **string)
{
    if (!wire_receives(wire)) {
        size_t size = *string ? strlen(*string) + 1 : 0;
        wire_count(wire, &size, 1);
        if (*string) {
            send_bytes(wire, *string, size - 1);
        }
        return;
    }
    size_t size = 0;
    wire_count(wire, &size, 1);
    char *received = NULL;
    if (size > 0) {
        received = arena_alloc(arena, size, 1);
        receive_bytes(wire, received, size - 1);
    }
    *string = received;
}

const void *wire_items(Wire *wire, Arena *arena, const void *items, size_t *count, size_t item_size)
{
    wire_count(wire, count, item_size);
    if (!wire_receives(wire)) {
        send_bytes(wire, items, *count * item_size);
        return items;
    }
    void *received = arena_alloc(arena, *count, item_size);
    receive_bytes(wire, received, *count * item_size);
    return received;
}
