/* Carries values between a helper and its parent. Each function sends or receives, as the wire is
 * set to, so one description of a message serves both ends. */
#ifndef BASE_WIRE_H
#define BASE_WIRE_H

#include "base/text.h"

/* One direction of a stream. Set `send` or `receive`, which move all of the bytes or fail. */
typedef struct Wire {
    bool (*send)(void *context, const void *bytes, size_t size);
    bool (*receive)(void *context, void *bytes, size_t size);
    void *context;
    bool failed;            /* It sticks: later calls send nothing, and receive zeros. */
    uint64_t largest_block; /* In bytes. Receiving a count that asks for more is a failure. */
} Wire;

bool wire_receives(const Wire *wire);

/* Both ends are one build, so bytes go as they lie in memory. */
void wire_bytes(Wire *wire, void *bytes, size_t size);
#define WIRE_VALUE(wire, value) wire_bytes(wire, &(value), sizeof(value))

void wire_flag(Wire *wire, bool *flag); /* Not every byte is a valid bool. */
void wire_count(Wire *wire, size_t *count, size_t item_size);
void wire_text(Wire *wire, Text *text); /* Receives into an empty one. */

/* These two receive into `arena`, which a sender need not have. */
void wire_string(Wire *wire, Arena *arena, const char **string); /* The string may be null. */
/* A count, and then that many items. Returns those that were sent, or those that are received. */
const void *wire_items(Wire *wire, Arena *arena, const void *items, size_t *count,
                       size_t item_size);

/* The count of an ARRAY, and not its items. The receiver gets that many zeroed ones. */
#define WIRE_ROOM(wire, array) \
    ((array).items =           \
         wire_room(wire, (array).items, &(array).count, &(array).capacity, sizeof *(array).items))
void *wire_room(Wire *wire, void *items, size_t *count, size_t *capacity, size_t item_size);

/* Fails the wire unless the condition holds. What comes from a helper may be anything, since a bad
 * file can damage its memory. */
void wire_require(Wire *wire, bool condition);

#endif
