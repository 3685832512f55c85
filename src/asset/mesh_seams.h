/* A mesh's seams: where vertices share a place, but differ in their normals, colours or texture
 * coordinates. A simplifier gets furthest on the places alone.
 *
 * A chart is a piece of the surface over which the texture and the colours run on with no seam. */
#ifndef ASSET_MESH_SEAMS_H
#define ASSET_MESH_SEAMS_H

#include "asset/texturing.h"

/* Triangles with nothing but places. Zeroed is empty. */
typedef struct BareMesh {
    Vec3 *places;
    uint32_t *indices;
    uint32_t place_count, triangle_count;
} BareMesh;

void bare_mesh_release(BareMesh *bare);

/* Zeroed is empty. */
typedef struct Seams {
    BareMesh bare;        /* The mesh's triangles, in its order. */
    uint32_t *first_twin; /* For each place, a vertex there. */
    uint32_t *next_twin;  /* For each vertex, the next at its place; or NO_TWIN. */
    uint32_t *charts;     /* For each vertex, the one that stands for its chart. */
    float *chart_radii;   /* By such a vertex. */
} Seams;

#define NO_TWIN UINT32_MAX

Seams seams_find(const Mesh *mesh, const Texturing *texturing);
void seams_release(Seams *seams);

static inline uint32_t seams_chart_of(const Seams *seams, const Mesh *mesh, uint32_t triangle)
{
    return seams->charts[mesh->indices.items[3 * (size_t)triangle]];
}

#endif
