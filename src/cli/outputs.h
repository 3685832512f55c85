/* Keeps a command from writing its output over a file that it read, or over a scene or a model. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "base/file.h"

/* The files that a command has read, by whatever path or link. Zeroed is empty. */
typedef struct Inputs {
    Map identities;
} Inputs;

void inputs_add(Inputs *inputs, const Watch *files);
void inputs_release(Inputs *inputs);

bool output_is_allowed(const Inputs *inputs, const char *path, Error *error);

#endif
