/* The tree of boxes holds every item once, and is never deeper than a ray's stack. */
#include "asset/box_tree.h"

#include "support/near.h"

#include <math.h>
#include <stdlib.h>

typedef struct Survey {
    const BoxTree *tree;
    const BoxItem *items;
    uint32_t next_item, deepest;
} Survey;

static bool holds(Box outer, Box inner)
{
    const Box both = box_union(outer, inner);
    return glms_vec3_eqv(both.low, outer.low) && glms_vec3_eqv(both.high, outer.high);
}

static void visit(Survey *survey, struct BoxChild child, Box around, uint32_t depth)
{
    const Box box = {.low = child.low, .high = child.high};
    assert_true(holds(around, box));
    survey->deepest = MAX(survey->deepest, depth);
    if (!child_is_leaf(child.child)) {
        visit(survey, survey->tree->nodes.items[child.child].first, box, depth + 1);
        visit(survey, survey->tree->nodes.items[child.child].second, box, depth + 1);
        return;
    }
    assert_int_equal(leaf_first(child.child), survey->next_item);
    for (uint32_t i = 0; i < leaf_count(child.child); i++) {
        assert_true(holds(box, survey->items[survey->next_item++].box));
    }
}

/* Of a tree over unit boxes at these places. It also checks the tree. */
static uint32_t depth_of(uint32_t count, Vec3 (*place)(uint32_t index))
{
    BoxItem *items = NEW(BoxItem, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i].box = (Box){.low = place(i), .high = glms_vec3_adds(place(i), 1)};
    }
    const BoxTree tree = box_tree_make(items, count, MOST_IN_LEAF);
    Survey survey = {.tree = &tree, .items = items};
    const struct BoxChild root = {
        .low = tree.bounds.low, .high = tree.bounds.high, .child = tree.root};
    visit(&survey, root, tree.bounds, 0);
    assert_int_equal(survey.next_item, count);
    free(tree.nodes.items);
    free(items);
    return survey.deepest;
}

static Vec3 in_a_shuffled_row(uint32_t index)
{
    return VEC3((float)(index * 389 % 1024 * 2), 0, 0);
}

static Vec3 all_together(uint32_t index)
{
    (void)index;
    return VEC3(0, 0, 0);
}

static Vec3 ever_farther(uint32_t index)
{
    Vec3 place = VEC3(0, 0, 0);
    place.raw[index % 3] = exp2f((float)index / 3);
    return place;
}

static void an_even_row_makes_an_even_tree(void **unused)
{
    (void)unused;
    assert_in_range(depth_of(1024, in_a_shuffled_row), 8, 11);
}

static void items_in_one_place_are_halved(void **unused)
{
    (void)unused;
    assert_int_equal(depth_of(1024, all_together), 8);
}

static void items_that_would_make_a_chain_stay_within_the_deepest(void **unused)
{
    (void)unused;
    assert_in_range(depth_of(180, ever_farther), DEEPEST_TREE - 3, DEEPEST_TREE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_even_row_makes_an_even_tree),
        cmocka_unit_test(items_in_one_place_are_halved),
        cmocka_unit_test(items_that_would_make_a_chain_stay_within_the_deepest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
