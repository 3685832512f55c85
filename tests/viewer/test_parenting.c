/* A new parent, with the values that keep a thing where it is in the world. */
#include "support/fixture.h"
#include "support/near.h"

#define ENTITIES(list) "{ 'entities': [" list "] }"
#define PARENT(members, children) "{ 'name': 'p', " members ", 'children': [" children "] }"
#define CHILD(members) "{ 'name': 'c', " members " }"
#define TURNED "'rotation': [0, 90, 0]" /* Its +Z is the world's +X. */

static void carry(Controller *controller, const char *path, const char *parent)
{
    selection_set_path(&controller->selection, path);
    controller_perform(controller, (Action){.kind = ACTION_REPARENT, .path = parent});
}

static Mat4 world_of_selection(const Controller *controller)
{
    return entity_transform(&controller->stage->scene, controller->selection.item->placement->first,
                            &(Moment){0});
}

static void assert_refused(void **state, const char *scene, const char *words)
{
    Controller *controller = opened(state, scene);
    carry(controller, "entities.c", "entities.p");
    assert_true(says(controller, words));
    assert_false(changes_are_unsaved(&controller->changes));
}

static void the_values_undo_the_parents_move_turn_and_scale(void **state)
{
    carry(opened(state, ENTITIES(PARENT("'position': [1, 0, 0], " TURNED ", 'scale': 2",
                                        "") ", " CHILD("'position': [5, 2, 0]"))),
          "entities.c", "entities.p");
    assert_saves_as(
        *state,
        ENTITIES(PARENT("'position': [1, 0, 0], " TURNED ", 'scale': 2",
                        CHILD("'position': [0, 1, 2], 'rotation': [0, -90, 0], 'scale': 0.5"))));
}

static void nothing_moves_in_the_world_under_a_slanted_and_mirrored_parent(void **state)
{
    Controller *controller = opened(
        state,
        ENTITIES(PARENT("'position': [1, 2, 3], 'rotation': [20, -70, 135], 'scale': [3, -3, 3]",
                        "") ", " CHILD("'position': [-4, 0.5, 2], 'rotation': [80, 10, -25], "
                                       "'scale': [1, 2, 0.5]")));
    selection_set_path(&controller->selection, "entities.c");
    const Mat4 before = world_of_selection(controller);
    carry(controller, "entities.c", "entities.p");
    await_every_edit(*state);
    assert_non_null(controller->selection.item->placement->parent);
    const Mat4 after = world_of_selection(controller);
    for (int i = 0; i < 4; i++) {
        assert_near3(after.raw[i], before.raw[i][0], before.raw[i][1], before.raw[i][2], 2e-3);
    }
}

static void a_value_that_becomes_its_default_is_taken_out(void **state)
{
    carry(opened(state, ENTITIES(PARENT("'position': [1, 0, 0]", CHILD("'position': [-1, 0, 0]")))),
          "entities.p.children.c", NULL);
    assert_saves_as(*state, ENTITIES("{ 'name': 'p', 'position': [1, 0, 0] }, { 'name': 'c' }"));
}

static void every_key_of_a_path_is_converted(void **state)
{
    carry(opened(state, ENTITIES(PARENT("'position': [1, 0, 0]", "") ", " CHILD(
                            "'position': { 'keys': [[0, [1, 0, 0]], [2, [4, 1, 0]]] }"))),
          "entities.c", "entities.p");
    assert_saves_as(
        *state,
        ENTITIES(PARENT("'position': [1, 0, 0]",
                        CHILD("'position': { 'keys': [[0, [0, 0, 0]], [2, [3, 1, 0]]] }"))));
}

#define WITH_SPOT(members)                  \
    "{ 'entities': [{ 'name': 'p', " TURNED \
    " }], 'lights': [{ 'name': 'a', 'type': 'spot', " members " }] }"

static void a_light_names_its_parent_and_keeps_its_place_and_its_aim(void **state)
{
    carry(opened(state, WITH_SPOT("'position': [2, 1, 0], 'direction': [1, 0, 0]")), "lights.a",
          "entities.p");
    assert_saves_as(*state,
                    WITH_SPOT("'position': [0, 1, 2], 'direction': [0, 0, 1], 'parent': 'p'"));
}

static void a_name_that_the_new_parent_has_gets_a_number(void **state)
{
    carry(opened(state, ENTITIES(PARENT("'scale': 1", "{ 'name': 'c' }") ", { 'name': 'c' }")),
          "entities.c", "entities.p");
    assert_saves_as(*state, ENTITIES(PARENT("'scale': 1", "{ 'name': 'c' }, { 'name': 'c 2' }")));
}

static void a_shear_is_refused(void **state)
{
    assert_refused(state,
                   ENTITIES(PARENT("'scale': [1, 3, 1]", "") ", " CHILD("'rotation': [0, 0, 45]")),
                   "it would be sheared");
}

static void a_keyed_rotation_is_refused_under_a_turned_parent(void **state)
{
    assert_refused(state,
                   ENTITIES(PARENT(TURNED, "") ", " CHILD(
                       "'rotation': { 'keys': [[0, [0, 0, 0]], [1, [9, 0, 0]]] }")),
                   "is keyed");
}

static void a_parent_cannot_go_inside_its_child(void **state)
{
    Controller *controller = opened(state, ENTITIES(PARENT(TURNED, "{ 'name': 'c' }")));
    carry(controller, "entities.p", "entities.p.children.c");
    assert_true(says(controller, "cannot be put inside itself"));
}

static void a_new_group_stands_in_the_middle_of_what_it_takes(void **state)
{
    Controller *controller = opened(
        state,
        ENTITIES("{ 'name': 'a', 'position': [1, 0, 0] }, { 'name': 'b', 'position': [3, 0, 0] }"));
    selection_set_path(&controller->selection, "entities.a");
    selection_choose(&controller->selection, "entities.b", CHOOSE_ALSO);
    perform(controller, ACTION_GROUP);
    assert_saves_as(
        *state,
        ENTITIES(
            "{ 'name': 'group', 'position': [2, 0, 0], 'children': ["
            "{ 'name': 'a', 'position': [-1, 0, 0] }, { 'name': 'b', 'position': [1, 0, 0] }] }"));
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(the_values_undo_the_parents_move_turn_and_scale),
        TEST(nothing_moves_in_the_world_under_a_slanted_and_mirrored_parent),
        TEST(a_value_that_becomes_its_default_is_taken_out),
        TEST(every_key_of_a_path_is_converted),
        TEST(a_light_names_its_parent_and_keeps_its_place_and_its_aim),
        TEST(a_name_that_the_new_parent_has_gets_a_number),
        TEST(a_shear_is_refused),
        TEST(a_keyed_rotation_is_refused_under_a_turned_parent),
        TEST(a_parent_cannot_go_inside_its_child),
        TEST(a_new_group_stands_in_the_middle_of_what_it_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
