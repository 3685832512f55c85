/* Reads what lies between the values of a JSON text: its spaces, its lines and its comments. */
#ifndef SYNTAX_SPACING_H
#define SYNTAX_SPACING_H

#include "syntax/node.h"

uint32_t spacing_after_spaces(const Source *source, uint32_t offset);
uint32_t spacing_before_spaces(const Source *source, uint32_t offset);

/* Whether only spaces lie between the offset and a line ending: before it, or after it. */
bool spacing_starts_line(const Source *source, uint32_t offset);
bool spacing_ends_line(const Source *source, uint32_t offset);
bool spacing_spans_lines(const Source *source, uint32_t from, uint32_t to);

/* Where the line before ends, for an offset that starts a line. */
uint32_t spacing_previous_line_end(const Source *source, uint32_t offset);

/* The spaces and tabs that begin the offset's line. */
const char *spacing_indent(Arena *arena, const Source *source, uint32_t offset);

uint32_t spacing_child_start(const Node *child); /* Its key's, if it has one. */

enum { NO_COMMA = 0 }; /* As an offset: no file starts with one. */

/* Its offset, or NO_COMMA. Comments and line breaks may come between. */
uint32_t spacing_comma_after(const Node *child);

/* Between values, a slash opens a comment. One that is never closed ends with the text. */
uint32_t spacing_comment_end(const Source *source, uint32_t start);

/* The comments that are about one child of a container. Each range is empty if there are none. */
typedef struct OwnComments {
    uint32_t above_from, above_to;   /* They end where the child starts. */
    uint32_t beside_from, beside_to; /* They follow the child and its comma, and end the line. */
} OwnComments;

/* A child that shares a line with a sibling has none. Of those above it, it has the ones that no
 * blank line parts from it, but for JSON that has been commented out.
 *
 * The nodes are of a file's own tree. `previous` is the sibling before, or null. */
OwnComments spacing_own_comments(const Node *child, const Node *previous);

#endif
