/* Each split is the cheapest of a few along each axis, where a ray meets a box as often as its area
 * is large. Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies", 2007. */
#include "asset/box_tree.h"

#include <assert.h>
#include <math.h>

enum { MOST_BINS = 16, AXES = 3 };
#define COST_OF_NODE 1.0F /* Beside that of testing one item. */

static_assert(sizeof(struct BoxNode) == NODE_ROWS * sizeof(uint4), "a node is whole rows");

typedef struct Builder {
    BoxItem *items;
    uint32_t most_in_leaf;
    BoxTree tree;
} Builder;

typedef struct Bin {
    Box box;
    uint32_t count;
} Bin;

/* The items whose centres lie in bins before `bin` go first. */
typedef struct Split {
    int axis;
    uint32_t bin, bin_count;
    float low, bins_per_unit;
    float cost; /* Infinite if there is no way to split. */
} Split;

/* These two are box_union and a centre, spelt out so that they are inlined. */
static inline void add_box(Box *box, const Box *other)
{
    for (int axis = 0; axis < AXES; axis++) {
        box->low.raw[axis] = MIN(box->low.raw[axis], other->low.raw[axis]);
        box->high.raw[axis] = MAX(box->high.raw[axis], other->high.raw[axis]);
    }
}

static inline float center_along(const BoxItem *item, int axis)
{
    return item->box.low.raw[axis] / 2 + item->box.high.raw[axis] / 2;
}

static float half_area(const Box *box)
{
    const Vec3 size = glms_vec3_sub(box->high, box->low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static inline uint32_t bin_of(const Split *split, const BoxItem *item)
{
    const float place = (center_along(item, split->axis) - split->low) * split->bins_per_unit;
    return MIN((uint32_t)place, split->bin_count - 1);
}

/* Fills in the bin and the cost. */
static void choose_bin(const BoxItem *items, uint32_t count, Split *split)
{
    const Bin empty = {.box = box_empty()};
    Bin bins[MOST_BINS];
    for (uint32_t i = 0; i < MOST_BINS; i++) {
        bins[i] = empty;
    }
    for (uint32_t i = 0; i < count; i++) {
        Bin *bin = &bins[bin_of(split, &items[i])];
        add_box(&bin->box, &items[i].box);
        bin->count++;
    }

    float costs_from[MOST_BINS] = {0};
    Bin after = empty;
    for (uint32_t i = split->bin_count - 1; i > 0; i--) {
        add_box(&after.box, &bins[i].box);
        after.count += bins[i].count;
        costs_from[i] = half_area(&after.box) * (float)after.count;
    }
    Bin before = empty;
    for (uint32_t i = 1; i < split->bin_count; i++) {
        add_box(&before.box, &bins[i - 1].box);
        before.count += bins[i - 1].count;
        const float cost = half_area(&before.box) * (float)before.count + costs_from[i];
        if (before.count > 0 && before.count < count && cost < split->cost) {
            split->cost = cost;
            split->bin = i;
        }
    }
}

static Split choose_split(const BoxItem *items, uint32_t count, const Box *centers)
{
    Split best = {.cost = INFINITY};
    for (int axis = 0; axis < AXES; axis++) {
        Split split = {.axis = axis,
                       .bin_count = MIN(count, MOST_BINS),
                       .low = centers->low.raw[axis],
                       .cost = INFINITY};
        split.bins_per_unit = (float)split.bin_count / (centers->high.raw[axis] - split.low);
        if (!isnormal(split.bins_per_unit)) {
            continue;
        }
        choose_bin(items, count, &split);
        if (split.cost < best.cost) {
            best = split;
        }
    }
    return best;
}

/* Returns how many go first. */
static uint32_t partition(BoxItem *items, uint32_t count, const Split *split)
{
    uint32_t first_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(split, &items[i]) < split->bin) {
            const BoxItem item = items[i];
            items[i] = items[first_count];
            items[first_count++] = item;
        }
    }
    return first_count;
}

static struct BoxChild build(Builder *builder, uint32_t first, uint32_t count, uint32_t depth)
{
    BoxItem *items = builder->items + first;
    Box bounds = box_empty();
    Box centers = bounds;
    for (uint32_t i = 0; i < count; i++) {
        const Vec3 center = VEC3(center_along(&items[i], 0), center_along(&items[i], 1),
                                 center_along(&items[i], 2));
        add_box(&bounds, &items[i].box);
        add_box(&centers, &(Box){.low = center, .high = center});
    }
    struct BoxChild child = {.low = bounds.low, .high = bounds.high};

    const Split split = choose_split(items, count, &centers);
    const bool split_pays = split.cost < half_area(&bounds) * ((float)count - COST_OF_NODE);
    if (count <= builder->most_in_leaf && (!split_pays || depth == DEEPEST_TREE)) {
        child.child = LEAF_BIT | first << LEAF_COUNT_BITS | (count - 1);
        return child;
    }

    /* Near the deepest that a tree may be, only even halves are sure to end in time. */
    const bool may_be_uneven = count <= 1U << (DEEPEST_TREE - depth - 1);
    const uint32_t first_count =
        may_be_uneven && split.cost < INFINITY ? partition(items, count, &split) : count / 2;
    child.child = (uint32_t)ARRAY_PUSH(builder->tree.nodes, (struct BoxNode){0});
    struct BoxNode node;
    node.first = build(builder, first, first_count, depth + 1);
    node.second = build(builder, first + first_count, count - first_count, depth + 1);
    builder->tree.nodes.items[child.child] = node;
    return child;
}

BoxTree box_tree_make(BoxItem *items, uint32_t count, uint32_t most_in_leaf)
{
    assert(most_in_leaf >= 1 && most_in_leaf <= MOST_IN_LEAF);
    Builder builder = {.items = items,
                       .most_in_leaf = most_in_leaf,
                       .tree = {.root = NO_CHILD, .bounds = box_empty()}};
    if (count > 0) {
        const struct BoxChild root = build(&builder, 0, count, 0);
        builder.tree.root = root.child;
        builder.tree.bounds = (Box){.low = root.low, .high = root.high};
    }
    return builder.tree;
}
