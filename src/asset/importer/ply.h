/* What assimp does not do for a PLY file. */
#ifndef ASSET_IMPORTER_PLY_H
#define ASSET_IMPORTER_PLY_H

#include "asset/importer/import.h"

/* Whether it has as much as its header promises. assimp would make up the rest, or never end. */
bool ply_is_whole(const Text *file);

/* Gives assimp's mesh the colours and coordinates that the file keeps a face, and warns of what is
 * not shown. It goes before triangulation. The error continues "cannot load FILE: ". */
bool ply_apply_faces(const Import *import, Error *error);

#endif
