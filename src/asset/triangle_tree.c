#include "asset/triangle_tree.h"

#include "base/map.h"

#include <stdlib.h>

enum { MOST_BOXES_OPENED = 256 }; /* In one search, which keeps a whole mesh's cost linear. */

static Box triangle_box(const Mesh *mesh, uint32_t triangle)
{
    const Vec3 first = mesh_corner(mesh, triangle, 0)->position;
    Box box = {.low = first, .high = first};
    box = box_add_point(box, mesh_corner(mesh, triangle, 1)->position);
    return box_add_point(box, mesh_corner(mesh, triangle, 2)->position);
}

typedef struct Placed {
    Vec3 center;
    uint32_t triangle;
} Placed;

static int longest_axis(const Placed *items, size_t count)
{
    enum { ENOUGH_SAMPLES = 64 };
    Box box = box_empty();
    for (size_t i = 0; i < count; i += count / ENOUGH_SAMPLES + 1) {
        box = box_add_point(box, items[i].center);
    }
    const Vec3 size = glms_vec3_sub(box.high, box.low);
    const int y_or_z = size.y >= size.z ? 1 : 2;
    return size.x >= size.raw[y_or_z] ? 0 : y_or_z;
}

/* Moves the lowest along the axis to the places before `cut`, by Hoare's selection. The pivots are
 * scattered, since a mesh's triangles often come in some regular order. */
static void select_lowest(Placed *items, size_t count, size_t cut, int axis)
{
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    for (uint64_t round = 0; low < high; round++) {
        const ptrdiff_t chosen = low + (ptrdiff_t)(HASH_VALUE(0, round) % (uint64_t)(high - low));
        const float pivot = items[chosen].center.raw[axis];
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (items[left].center.raw[axis] < pivot) {
                left++;
            }
            while (items[right].center.raw[axis] > pivot) {
                right--;
            }
            if (left <= right) {
                const Placed swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        if (right < (ptrdiff_t)cut) {
            low = left;
        }
        if ((ptrdiff_t)cut < left) {
            high = right;
        }
    }
}

/* Each cut is at a power of two, which is where the tiers' boxes begin and end. */
static void cut_up(Placed *items, size_t count)
{
    if (count <= TREE_FAN) {
        return;
    }
    size_t cut = TREE_FAN;
    while (2 * cut < count) {
        cut *= 2;
    }
    select_lowest(items, count, cut, longest_axis(items, count));
    cut_up(items, cut);
    cut_up(items + cut, count - cut);
}

static uint32_t *sort_by_place(const Mesh *mesh, uint32_t count)
{
    Placed *items = NEW(Placed, count);
    for (uint32_t i = 0; i < count; i++) {
        const Box box = triangle_box(mesh, i);
        items[i] = (Placed){.center = glms_vec3_center(box.low, box.high), .triangle = i};
    }
    cut_up(items, count);
    uint32_t *sorted = NEW(uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        sorted[i] = items[i].triangle;
    }
    free(items);
    return sorted;
}

/* How many triangles or boxes a tier's boxes hold between them. */
static uint32_t count_below(const TriangleTree *tree, uint32_t tier)
{
    return tier == 0 ? tree->triangle_count : tree->box_counts[tier - 1];
}

static void add_tier(TriangleTree *tree, const Mesh *mesh)
{
    const uint32_t tier = tree->tier_count;
    const uint32_t member_count = count_below(tree, tier);
    const uint32_t count = (member_count + TREE_FAN - 1) / TREE_FAN;
    Box *boxes = NEW(Box, count);
    for (uint32_t i = 0; i < member_count; i++) {
        const Box member =
            tier == 0 ? triangle_box(mesh, tree->triangles[i]) : tree->tiers[tier - 1][i];
        Box *box = &boxes[i / TREE_FAN];
        *box = i % TREE_FAN == 0 ? member : box_union(*box, member);
    }
    tree->tiers[tier] = boxes;
    tree->box_counts[tier] = count;
    tree->tier_count++;
}

TriangleTree triangle_tree_make(const Mesh *mesh)
{
    const uint32_t count = mesh_triangle_count(mesh);
    TriangleTree tree = {.triangles = sort_by_place(mesh, count), .triangle_count = count};
    do {
        add_tier(&tree, mesh);
    } while (tree.box_counts[tree.tier_count - 1] > 1);
    return tree;
}

void triangle_tree_release(TriangleTree *tree)
{
    for (uint32_t i = 0; i < tree->tier_count; i++) {
        free(tree->tiers[i]);
    }
    free(tree->triangles);
    *tree = (TriangleTree){0};
}

typedef struct Walk {
    const TriangleTree *tree;
    TreeSearch *search;
    float least_cost;
    uint32_t boxes_left;
} Walk;

typedef struct NearBox {
    uint32_t index;
    float distance_squared;
} NearBox;

static float distance_squared_to(const Box *box, Vec3 point)
{
    float sum = 0;
    for (int i = 0; i < 3; i++) {
        const float outside = MAX(box->low.raw[i] - point.raw[i], point.raw[i] - box->high.raw[i]);
        sum += outside > 0 ? outside * outside : 0;
    }
    return sum;
}

static bool is_over(const Walk *walk)
{
    return walk->least_cost <= walk->search->good_enough || walk->boxes_left == 0;
}

static void try_triangles(Walk *walk, uint32_t first, uint32_t end)
{
    TreeSearch *search = walk->search;
    for (uint32_t i = first; i < end && walk->least_cost > search->good_enough; i++) {
        const uint32_t triangle = walk->tree->triangles[i];
        const float cost = search->cost(search->context, triangle);
        if (cost < walk->least_cost) {
            walk->least_cost = cost;
            search->triangle = triangle;
        }
    }
}

/* `sorted` has `count` already, the nearest first. */
static void insert_in_order(NearBox *sorted, uint32_t count, NearBox box)
{
    uint32_t at = count;
    while (at > 0 && sorted[at - 1].distance_squared > box.distance_squared) {
        sorted[at] = sorted[at - 1];
        at--;
    }
    sorted[at] = box;
}

static void open_box(Walk *walk, uint32_t tier, uint32_t index)
{
    const uint32_t first = index * TREE_FAN;
    const uint32_t count = MIN(TREE_FAN, count_below(walk->tree, tier) - first);
    walk->boxes_left--;
    if (tier == 0) {
        try_triangles(walk, first, first + count);
        return;
    }
    NearBox inner[TREE_FAN];
    for (uint32_t i = 0; i < count; i++) {
        const Box *box = &walk->tree->tiers[tier - 1][first + i];
        const NearBox measured = {
            .index = first + i, .distance_squared = distance_squared_to(box, walk->search->point)};
        insert_in_order(inner, i, measured);
    }
    for (uint32_t i = 0; i < count && !is_over(walk); i++) {
        if (inner[i].distance_squared < walk->least_cost * walk->least_cost) {
            open_box(walk, tier - 1, inner[i].index);
        }
    }
}

float triangle_tree_search(const TriangleTree *tree, TreeSearch *search)
{
    Walk walk = {.tree = tree,
                 .search = search,
                 .least_cost = search->cost(search->context, search->triangle),
                 .boxes_left = MOST_BOXES_OPENED};
    if (!is_over(&walk)) {
        open_box(&walk, tree->tier_count - 1, 0);
    }
    return walk.least_cost;
}
