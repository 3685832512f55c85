/* What the files that turn assimp's scene into a Model share. Private to this folder. */
#ifndef ASSET_IMPORTER_IMPORT_H
#define ASSET_IMPORTER_IMPORT_H

#include "asset/model.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>

typedef struct Import {
    Model *model;
    const struct aiScene *scene;
    const char *path;
    bool gltf;
    Text file; /* The bytes of the model's own file. */
    /* Hears of each file before it is read. */
    void (*announce_file)(void *context, const char *path, FileInfo info);
    void *context;
} Import;

bool import_model(Import *import, Error *error); /* Fills the model from the path. */

/* Runs assimp, which reads every file through us. Returns null on failure. */
const struct aiScene *import_read(Import *import, Error *error);
void import_materials(Import *import);

/* Applies what assimp 5.2 leaves out of a glTF file: emissive strength. */
void import_gltf_extensions(Import *import);

#endif
