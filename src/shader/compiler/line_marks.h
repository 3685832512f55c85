/* Follows the lines of a source through the preprocessor. Private to this folder. */
#ifndef SHADER_COMPILER_LINE_MARKS_H
#define SHADER_COMPILER_LINE_MARKS_H

#include "shader/compiler_wire.h"

/* A mark is one word: this, and then the number of a line. */
#define LINE_MARK "diorama_line_"

/* The preprocessor's output, with a mark wherever a line of the request's source began. */
Text preprocess_with_marks(Arena *arena, const CompileRequest *request);

size_t marked_line_number(const char *word); /* 0 if the word is no mark. */

size_t line_size(const char *line); /* With its newline. */

#endif
