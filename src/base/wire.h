/* Carries values between a helper and its parent. Each function sends or receives, as the wire is
 * set to, so one description of a message serves both ends. */
#ifndef BASE_WIRE_H
#define BASE_WIRE_H

#include "base/text.h"

typedef struct Wire {
    bool (*move)(void *context, void *bytes, size_t size);
    void *context;
    bool receives;
    bool failed;            /* It sticks: later calls send nothing, and receive zeros. */
    uint64_t largest_block; /* In bytes. A count that asks for more is a failure. */
} Wire;

void wire_bytes(Wire *wire, void *bytes, size_t size);
#define WIRE_VALUE(wire, value) wire_bytes(wire, &(value), sizeof(value))

void wire_flag(Wire *wire, bool *flag);
void wire_count(Wire *wire, size_t *count, size_t item_size);
void wire_text(Wire *wire, Text *text);                          /* Receives into an empty one. */
void wire_string(Wire *wire, Arena *arena, const char **string); /* It may be null. */

/* The count of an ARRAY; the receiver gets that many zeroed items. */
#define WIRE_ROOM(wire, array) \
    ((array).items =           \
         wire_room(wire, (array).items, &(array).count, &(array).capacity, sizeof *(array).items))
void *wire_room(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size);

/* What comes from a helper may be anything, since a bad file can damage its memory. */
void wire_require(Wire *wire, bool condition);

#endif
