/* Meshes for C tests, and a slow but plain way to measure between two. */
#ifndef TESTS_SUPPORT_SURFACES_H
#define TESTS_SUPPORT_SURFACES_H

#include "asset/triangle.h"

/* A finished sheet of so many squares a side. `place` makes the vertex at each u and v from 0 to 1,
 * which comes with those as its coordinates, at (u, v, 0) and facing -Z. */
Mesh *surfaces_make_sheet(uint32_t side, void (*place)(Vertex *vertex, float u, float v));

Triangle surfaces_triangle(const Mesh *mesh, uint32_t level, uint32_t index);
float surfaces_distance(const Triangle *triangle, Vec3 point);
/* The farthest that a lattice of points on one level lies from another level. */
float surfaces_farthest(const Mesh *mesh, uint32_t from_level, uint32_t to_level, int steps);

#endif
