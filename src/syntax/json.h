/* Reads JSON with comments and trailing commas into nodes. This file checks the grammar and the
 * limits and records ranges; cJSON turns each number and escaped string into its value. */
#ifndef SYNTAX_JSON_H
#define SYNTAX_JSON_H

#include "syntax/node.h"

/* A file is read twice. The first pass checks the whole text, but keeps only the root with its
 * "include" and "version", so that a refusal costs no memory. Returns null after an error.
 * `value_count` counts toward the limit on values, across calls. */
Node *json_outline(Arena *arena, const Source *source, size_t *value_count,
                   Diagnostics *diagnostics);

/* The second pass builds every node of a text whose outline was read. Returns null after an error,
 * but for a repeated key, which is reported and left out. */
Node *json_build(Arena *arena, const Source *source, Diagnostics *diagnostics);

/* Both passes. */
Node *json_parse(Arena *arena, const Source *source, size_t *value_count, Diagnostics *diagnostics);

/* For a text that another program wrote, which its user cannot be asked to tidy. Its strings may
 * hold any bytes, up to a NUL. Of a repeated key, the first counts. */
Node *json_parse_export(Arena *arena, const Source *source, size_t most_values,
                        Diagnostics *diagnostics);

/* For a small text that is not a file, and which it borrows. Returns null if that is not JSON. */
Node *json_try(Arena *arena, const char *name, const char *text);
/* The same for a text that has a Source already. */
Node *json_try_source(Arena *arena, const Source *source);

/* Numbers are decoded when they are read, so a scene past a limit never pays for them. The text
 * has to be a JSON number. */
double json_decode_number(const char *text, size_t size);
bool json_is_number(const char *text); /* All of it. */
/* Reads the whole text, in any locale. Leaves `out` alone if it is not a JSON number. */
bool json_read_number(const char *text, double *out);

uint32_t json_skip_blank(const Source *source, uint32_t offset); /* Past spaces and comments. */

/* Just past the closing quote; or the end of the text, if there is none. */
const char *json_string_end(const char *opening_quote);

#endif
