/* Carries an OBJ's smoothing groups through assimp, which drops them.
 *
 * If the faces that lack normals are in several groups, the text is rewritten to give each a mark:
 * a normal that no file would have, which holds the number of its group. */
#ifndef ASSET_IMPORTER_SMOOTHING_H
#define ASSET_IMPORTER_SMOOTHING_H

#include "asset/mesh.h"

#include <assimp/vector3.h>

/* Returns the group of the faces that it leaves unmarked, as Smoothing takes it. */
uint32_t smoothing_mark_faces(Text *obj);

bool smoothing_is_mark(struct aiVector3D normal);
uint32_t smoothing_marked_group(struct aiVector3D mark);

#endif
