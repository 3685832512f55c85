/* Simplifies a small mesh by collapsing its edges, the cheapest first.
 *
 * meshoptimizer is far quicker, but keeps only vertices that the mesh has, and either stops at its
 * seams or ignores them. This moves each vertex to where it fits best, and lets a seam go only as
 * it does the surface. For the same error, that takes a fraction of the triangles.
 *
 * In a mesh that bends, a vertex stays where it is, since its joints suit no other place. An edge
 * then costs what it does in the worst of some poses (Mohr and Gleicher, "Deformation Sensitive
 * Decimation", 2003). */
#ifndef ASSET_MESH_COLLAPSE_H
#define ASSET_MESH_COLLAPSE_H

#include "asset/mesh_original.h"

typedef struct Collapser Collapser;

Collapser *collapser_create(const Original *original); /* It must outlive the collapser. */
void collapser_destroy(Collapser *collapser);

/* Goes on until so many triangles are left, or until every collapse would fold the surface over.
 * No place leaves the original's bounds or its reach. The caller releases the result. */
BareMesh collapser_reduce(Collapser *collapser, uint32_t wanted);

#endif
