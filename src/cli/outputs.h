/* Keeps a command from writing its output over one of its inputs, or over a scene or a model. */
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "stage/stage.h"

/* The files that a command has read, by whatever path or link. Zeroed is empty. */
typedef struct Inputs {
    Map identities;
} Inputs;

void inputs_add(Inputs *inputs, const Watch *files);
/* Its models' textures, whether or not the scene paints over them. */
void inputs_add_textures(Inputs *inputs, const Stage *stage);
void inputs_release(Inputs *inputs);

/* What the files of `stage` name is kept too, even where an override or a later file takes its
 * place. It may be null. */
bool output_is_allowed(const Inputs *inputs, const Stage *stage, const char *path, Error *error);

#endif
