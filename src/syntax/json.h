/* Reads JSON with comments and trailing commas into nodes. This file checks the grammar and the
 * limits and records ranges; cJSON turns each number and escaped string into its value. */
#ifndef SYNTAX_JSON_H
#define SYNTAX_JSON_H

#include "syntax/node.h"

/* Checks the whole text, but keeps only the root and its "include" and "version", so that a refusal
 * costs no memory. Returns null after an error. `value_count` counts toward the format's limit
 * across calls. */
Node *json_outline(Arena *arena, const Source *source, size_t *value_count,
                   Diagnostics *diagnostics);

/* Builds every node of a text whose outline was read. Returns null after an error. A repeated key
 * is reported, and the first one kept. */
Node *json_build(Arena *arena, const Source *source, Diagnostics *diagnostics);

Node *json_parse(Arena *arena, const Source *source, size_t *value_count,
                 Diagnostics *diagnostics); /* Both. */

/* For a small text that is not a file. Returns null if it is not JSON. Borrows `text`. */
Node *json_try(Arena *arena, const char *name, const char *text);

/* Numbers are decoded when they are read, so a scene past a limit never pays for them. */
double json_decode_number(const char *text, size_t size);
bool json_read_number(const char *text, double *out); /* The whole text, in any locale. */
uint32_t json_skip_blank(const Source *source, uint32_t offset); /* Past spaces and comments. */

#endif
