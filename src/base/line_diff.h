/* Finds the lines in which two texts differ. */
#ifndef BASE_LINE_DIFF_H
#define BASE_LINE_DIFF_H

#include "base/memory.h"

/* Borrowed, with its line ending. */
typedef struct Line {
    const char *text;
    size_t size;
} Line;

typedef ARRAY(Line) Lines;

/* Lines of the old text, and those of the new one that take their place. Either may be none. */
typedef struct Hunk {
    size_t old_first, old_count;
    size_t new_first, new_count;
} Hunk;

typedef struct LineDiff {
    Lines old_lines, new_lines;
    ARRAY(Hunk) hunks; /* From the top. */
} LineDiff;

/* It borrows the texts. Past a thousand changed lines, all between the first and the last is one
 * hunk, which keeps the cost linear. */
LineDiff line_diff(Line old_text, Line new_text);
void line_diff_release(LineDiff *diff);

#endif
