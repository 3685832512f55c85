#include "base/wire.h"

#include <string.h>

void wire_require(Wire *wire, bool condition)
{
    wire->failed |= !condition;
}

void wire_bytes(Wire *wire, void *bytes, size_t size)
{
    if (size && !wire->failed) {
        wire_require(wire, wire->move(wire->context, bytes, size));
    }
    if (size && wire->failed && wire->receives) {
        memset(bytes, 0, size);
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
    if (wire->receives && *count > wire->largest_block / item_size) {
        wire->failed = true;
        *count = 0;
    }
}

void *wire_room(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size)
{
    wire_count(wire, count, item_size);
    if (!wire->receives) {
        return items;
    }
    *capacity = *count;
    return memory_alloc(*count, item_size);
}

void wire_text(Wire *wire, Text *text)
{
    wire_count(wire, &text->size, 1);
    if (wire->receives) {
        text->capacity = text->size + 1;
        text->data = memory_alloc(text->capacity, 1);
    }
    wire_bytes(wire, text->data, text->size);
}

void wire_string(Wire *wire, Arena *arena, const char **string)
{
    size_t size_with_end = !wire->receives && *string ? strlen(*string) + 1 : 0;
    wire_count(wire, &size_with_end, 1);
    if (wire->receives) {
        *string = size_with_end ? arena_alloc(arena, size_with_end, 1) : NULL;
    }
    if (size_with_end) {
        wire_bytes(wire, (char *)*string, size_with_end - 1);
    }
}
