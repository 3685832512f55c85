/* Opens a place in the user's text editor. */
#ifndef VIEWER_EDITOR_H
#define VIEWER_EDITOR_H

#include "base/error.h"

#include <stdint.h>

/* Runs the command in DIORAMA_EDITOR, or else the system's editor. It does not wait. */
bool editor_open(const char *path, uint32_t line, Error *error);

/* The arguments that `command` stands for, ending with null. Spaces part them, except within double
 * quotes. {file} and {line} are filled in; with no {file}, that editor's usual ones are added. */
const char *const *editor_arguments(Arena *arena, const char *command, const char *file,
                                    uint32_t line);

#endif
