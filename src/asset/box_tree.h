/* A tree of boxes for rays to walk, laid out as shaders/shared/world.h describes. */
#ifndef ASSET_BOX_TREE_H
#define ASSET_BOX_TREE_H

#include "base/memory.h"
#include "shared/world.h"

typedef struct BoxItem {
    Box box;        /* Finite, and not empty. */
    uint32_t index; /* The caller's. */
} BoxItem;

/* Release with free(nodes.items). A node comes before its children. */
typedef struct BoxTree {
    ARRAY(struct BoxNode) nodes;
    uint32_t root; /* A child; NO_CHILD if there are no items. */
    Box bounds;
} BoxTree;

/* Sorts the items into the order by which the leaves name them. */
BoxTree box_tree_make(BoxItem *items, uint32_t count, uint32_t most_in_leaf);

static inline bool child_is_leaf(uint32_t child)
{
    return (child & LEAF_BIT) != 0;
}

static inline uint32_t leaf_first(uint32_t child)
{
    return (child & ~LEAF_BIT) >> LEAF_COUNT_BITS;
}

static inline uint32_t leaf_count(uint32_t child)
{
    return child % MOST_IN_LEAF + 1;
}

#endif
