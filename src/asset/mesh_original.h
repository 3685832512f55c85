/* A mesh, made ready to be simplified and measured against. */
#ifndef ASSET_MESH_ORIGINAL_H
#define ASSET_MESH_ORIGINAL_H

#include "asset/binding.h"
#include "asset/mesh_seams.h"
#include "asset/triangle_tree.h"

/* Zeroed is none. */
typedef struct Original {
    const Mesh *mesh;           /* A reference. */
    const Texturing *texturing; /* Borrowed. */
    const Bending *bending;     /* Borrowed. Null for a mesh that keeps its shape. */
    Seams seams;
    TriangleTree tree;
    float area;
} Original;

Original original_prepare(const Mesh *mesh, const Texturing *texturing, const Bending *bending);
void original_release(Original *original);

/* Makes an unfinished mesh of bare triangles that lie near the original. Each vertex takes after
 * the nearest point of it. Each triangle keeps to one chart, so that it shows nothing of what lies
 * between the charts in an image. If it bends, the places must be the original's own. */
Mesh *original_dress(const Original *original, const BareMesh *bare);

#endif
