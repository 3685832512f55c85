/* Reads what assimp gets wrong or leaves out of an MTL file: the maps with their options, and the
 * values for physically based shading. */
#ifndef ASSET_IMPORTER_MTL_H
#define ASSET_IMPORTER_MTL_H

#include "asset/importer/import.h"

void mtl_read(Import *import, const char *path, const char *text);

/* Adds what was read for the material's name, and warns of what is not shown if it `is_used`. */
void mtl_apply(const Import *import, bool is_used, ModelMaterial *out);

#endif
