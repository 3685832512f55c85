/* Measures how far a simpler mesh is from one that bends, in the poses that they will take. A
 * straight arm needs few triangles, and a bent one needs them at the elbow. */
#ifndef ASSET_MESH_BENT_ERROR_H
#define ASSET_MESH_BENT_ERROR_H

#include "asset/mesh_original.h"

/* The error of its shape, for an original that has a bending: no less than `unbent_error`, and in
 * the mesh's units, as if the skin did not grow it. */
float mesh_measure_bent_error(const Original *original, const Mesh *simpler, float unbent_error);

#endif
