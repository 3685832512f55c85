/* Reads glTF 2.0, as JSON or as a GLB. */
#ifndef ASSET_GLTF_GLTF_H
#define ASSET_GLTF_GLTF_H

#include "asset/model.h"

/* Fills an empty model from the bytes of the file at `path`, or else sets its failure. The other
 * files that it reads go in the model's watch. Returns false, having filled in nothing, for a file
 * of glTF 1.0, which is another format. */
bool gltf_read(Model *model, const char *path, const Text *file);

#endif
