/* A tree of boxes over a mesh's triangles, which finds those near a point. */
#ifndef ASSET_TRIANGLE_TREE_H
#define ASSET_TRIANGLE_TREE_H

#include "asset/triangle.h"

/* A box of the first tier holds so many triangles, and any other so many boxes. */
enum { TREE_FAN = 4, TREE_MOST_TIERS = 16 };

/* Zeroed is empty. */
typedef struct TriangleTree {
    uint32_t *triangles; /* Sorted so that neighbours here are neighbours in space. */
    uint32_t triangle_count;
    Box *tiers[TREE_MOST_TIERS]; /* The last has one box. */
    uint32_t box_counts[TREE_MOST_TIERS];
    uint32_t tier_count;
} TriangleTree;

TriangleTree triangle_tree_make(const Mesh *mesh); /* It needs at least one triangle. */
void triangle_tree_release(TriangleTree *tree);

typedef struct TreeSearch {
    Vec3 point;
    /* What a triangle costs. It is never less than its distance from the point. */
    float (*cost)(const void *context, uint32_t triangle);
    const void *context;
    float good_enough; /* The search ends at the first that costs no more. */
    uint32_t triangle; /* The first to try; and afterwards, the cheapest that was found. */
} TreeSearch;

/* Returns that one's cost. In a tangle it gives up early, so the cost may be above the least. */
float triangle_tree_search(const TriangleTree *tree, TreeSearch *search);

#endif
