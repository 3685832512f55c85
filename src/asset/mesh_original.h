/* A mesh, made ready to be simplified and measured against. */
#ifndef ASSET_MESH_ORIGINAL_H
#define ASSET_MESH_ORIGINAL_H

#include "asset/mesh_seams.h"
#include "asset/triangle_tree.h"

/* Zeroed is none. */
typedef struct Original {
    const Mesh *mesh;           /* A reference. */
    const Texturing *texturing; /* Borrowed. */
    Seams seams;
    TriangleTree tree;
    float area;
} Original;

Original original_prepare(const Mesh *mesh, const Texturing *texturing);
void original_release(Original *original);

/* Makes an unfinished mesh of bare triangles that lie near the original. Each vertex takes after
 * the nearest point of it. Each triangle keeps to one chart, so that it shows nothing of what lies
 * between the charts in an image. */
Mesh *original_dress(const Original *original, const BareMesh *bare);

#endif
