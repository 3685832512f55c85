/* The sphere, cylinder, cone, torus and capsule, each an outline that is swept around Y. Private to
 * this folder. */
#ifndef ASSET_ROUND_SHAPES_H
#define ASSET_ROUND_SHAPES_H

#include "asset/mesh.h"
#include "format/format.h"

void round_shape_add(Mesh *mesh, const MeshDef *def); /* Its vertices and its triangles. */

/* How far the mesh that was built from `def` may be from the true surface. */
float round_shape_error(const MeshDef *def, const Mesh *mesh);

#endif
