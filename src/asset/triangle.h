/* The geometry of one triangle. A point of it is given by the weights of its corners. */
#ifndef ASSET_TRIANGLE_H
#define ASSET_TRIANGLE_H

#include "asset/mesh.h"

typedef struct Triangle {
    Vec3 corners[3];
} Triangle;

static inline const Vertex *mesh_corner(const Mesh *mesh, uint32_t triangle, int corner)
{
    return &mesh->vertices.items[mesh->indices.items[3 * (size_t)triangle + (size_t)corner]];
}

static inline Triangle mesh_triangle(const Mesh *mesh, uint32_t index)
{
    return (Triangle){{mesh_corner(mesh, index, 0)->position, mesh_corner(mesh, index, 1)->position,
                       mesh_corner(mesh, index, 2)->position}};
}

Vec3 triangle_point(const Triangle *triangle, Vec3 weights);
Vec3 triangle_cross(const Triangle *triangle); /* Out of its front, and twice its area long. */
float triangle_longest_edge(const Triangle *triangle);
Vec3 triangle_nearest_weights(const Triangle *triangle, Vec3 point);

float mesh_area(const Mesh *mesh); /* In full detail. */

#endif
