/* A mesh made ready for rays: its triangles in a tree of boxes. */
#ifndef ASSET_TRACED_SHAPE_H
#define ASSET_TRACED_SHAPE_H

#include "asset/box_tree.h"
#include "asset/mesh.h"

/* Let go of one with shared_release. */
typedef struct TracedShape {
    Shared shared;
    BoxTree tree;
    struct Corner *corners; /* Three for each triangle, in the tree's order. */
    uint32_t triangle_count;
} TracedShape;

/* Of the mesh in full detail. `vertices` are its own, or those moved. It leaves out any triangle
 * that has no area, or is not finite. */
TracedShape *traced_shape_create(uint64_t key, const Mesh *mesh, const Vertex *vertices);

float traced_shape_triangle_area(const TracedShape *shape, uint32_t triangle);

#endif
