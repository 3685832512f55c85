/* Files and places in them, as the protocol writes those: a URI, and lines from 0 with UTF-16 code
 * units along them. */
#ifndef LSP_PLACES_H
#define LSP_PLACES_H

#include "base/buffers.h"
#include "syntax/node.h"
#include "syntax/writer.h"

const char *uri_to_path(Arena *arena, const Node *uri); /* Null unless it is a string, of a file. */
const char *uri_of_path(Arena *arena, const char *path);

/* The text of a file, in `arena`. One that cannot be read is empty. */
const Source *source_of_file(Arena *arena, const Buffers *buffers, const char *path);

/* A place past the end of its line, or of the text, is that end. False if it is no position. */
bool read_position(const Source *source, const Node *position, uint32_t *offset);

/* Some bytes of a text. */
typedef struct Span {
    uint32_t from, to;
} Span;

/* Turns offsets into positions. It counts from the last one, since a file may be one long line. Set
 * `source`, and zero the rest. */
typedef struct Locator {
    const Source *source;
    uint32_t offset, line, character; /* The line counts from 1 here, and is 0 at first. */
} Locator;

void write_range(JsonWriter *json, const char *key, Locator *locator, Span span);
void write_location(JsonWriter *json, const char *key, Locator *locator, Span span);

Span span_of_key(const Node *member);
Span span_of_value(const Node *node);

#endif
