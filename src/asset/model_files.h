/* Finds the files that a model names. Exporters often write the path that a texture had on the
 * artist's machine, where letter case did not matter. */
#ifndef ASSET_MODEL_FILES_H
#define ASSET_MODEL_FILES_H

#include "asset/model.h"

/* Set the first two, and zero the rest. */
typedef struct FileFinder {
    Model *model; /* Holds the paths that are found, and gets the warnings. */
    const char *model_path;
    Arena arena;
    Map listed;  /* The folders that have been read. */
    Map entries; /* By their folder, and their name in lower case. */
} FileFinder;

/* `written` starts from the folder of the file that has it, `named_in`. If nothing is there, its
 * ending is sought by the model, and in the usual folders for textures, in any letter case. If that
 * fails too, the result is where it led. */
const char *finder_find(FileFinder *finder, const char *named_in, const char *written);
void finder_release(FileFinder *finder);

#endif
