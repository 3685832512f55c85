/* Measures how far a simpler mesh is from the one that it was made from. */
#ifndef ASSET_MESH_ERROR_H
#define ASSET_MESH_ERROR_H

#include "asset/mesh_original.h"

/* Once the error of its look is known to be past `limit`, any value past that may be given. */
LevelError mesh_measure_error(const Original *original, const Mesh *simpler, float limit);

/* The error of the shape alone, for two finished meshes; or `at_least`, if that is more. */
float mesh_measure_shape(const Mesh *full, const Mesh *simpler, float at_least);

#endif
