/* Adding, duplicating, renaming and deleting things, from the action to the saved text. */
#include "support/fixture.h"
#include "support/near.h"

#define VIEW_AT(x)                                           \
    "'camera': { 'position': [" x ", 0, -10], 'target': [" x \
    ", 0, 0], 'projection': 'orthographic', 'height': 4 }"
#define ENTITIES(list) "{ 'entities': [" list "] }"
#define BOX "{ 'name': 'box', 'mesh': 'cube' }"

static void add(Controller *controller, ActionKind kind, uint32_t choice)
{
    controller_perform(controller, (Action){.kind = kind, .choice = choice});
}

static void rename_to(Controller *controller, const char *path, const char *name)
{
    controller_perform(controller, (Action){.kind = ACTION_RENAME, .path = path, .text = name});
}

static void a_shape_stands_at_a_round_place_in_the_middle_of_the_view_and_is_selected(void **state)
{
    Controller *controller = opened(state, "{ " VIEW_AT("2.03") ", 'entities': [] }");
    add(controller, ACTION_ADD_SHAPE, MESH_CONE);
    assert_saves_as(
        *state,
        "{ " VIEW_AT(
            "2.03") ", 'entities': [{ 'name': 'cone', 'mesh': 'cone', 'position': [2, 0, 0] }] }");
    assert_string_equal(controller->selection.item->name, "cone");
}

static void actions_that_come_before_a_load_wait_their_turn(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = opened(state, ENTITIES(BOX));
    add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
    add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
    perform(controller, ACTION_SAVE);
    await_load(fixture);
    await_save(fixture);
    assert_file_holds(
        fixture->files[FIRST],
        ENTITIES(BOX ", { 'name': 'cube', 'mesh': 'cube' }, { 'name': 'cube 2', 'mesh': 'cube' }"));
}

static void a_waiting_deletion_does_not_take_what_was_selected_since(void **state)
{
    Controller *controller = opened(state, ENTITIES(BOX));
    add(controller, ACTION_ADD_GROUP, 0);
    perform(controller, ACTION_DELETE);
    selection_set_path(&controller->selection, "entities.box");
    assert_saves_as(*state, ENTITIES(BOX ", { 'name': 'group' }"));
}

static void a_selected_group_takes_what_is_added(void **state)
{
    Controller *controller = opened(state, ENTITIES("{ 'name': 'g' }"));
    selection_set_path(&controller->selection, "entities.g");
    add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
    assert_saves_as(*state,
                    ENTITIES("{ 'name': 'g', 'children': [{ 'name': 'cube', 'mesh': 'cube' }] }"));
}

static void a_new_lamp_is_as_bright_below_it_as_a_sun(void **state)
{
    Controller *controller = started(state);
    add(controller, ACTION_ADD_LIGHT, LIGHT_POINT);
    await_every_edit(*state);
    const LightDef *lamp = controller->selection.item->light->def;
    assert_true(lamp->position.y > 0);
    assert_near(lamp->intensity / (lamp->position.y * lamp->position.y), 1, 0.1);
    assert_true(says(controller, "the two default ones are off"));
}

static void a_new_camera_has_the_view_that_shows(void **state)
{
    Controller *controller = opened(state, "{ " VIEW_AT("0") " }");
    viewpoint_drag(
        &controller->viewpoint,
        &(CameraDrag){.right = -UNIT, .picture_height = 2 * CENTER_Y, .prefers_pan = true});
    add(controller, ACTION_ADD_CAMERA, 0);
    assert_saves_as(
        *state,
        "{ " VIEW_AT(
            "0") ", 'cameras': { 'view': { 'position': [1, 0, -10], 'target': [1, 0, 0] } } }");
}

static void a_new_material_starts_as_the_selections_own_and_is_worn_by_all_of_it(void **state)
{
    Controller *controller =
        opened(state, "{ 'materials': {}, 'entities': [" BOX
                      ", { 'name': 'b', 'mesh': 'cube', 'material': { 'diffuse': '#f00' } }] }");
    selection_set_path(&controller->selection, "entities.box");
    selection_choose(&controller->selection, "entities.b", CHOOSE_ALSO);
    perform(controller, ACTION_ADD_MATERIAL);
    assert_saves_as(*state, "{ 'materials': { 'material': { 'diffuse': '#f00' } }, 'entities': ["
                            "{ 'name': 'box', 'mesh': 'cube', 'material': 'material' }, { 'name': "
                            "'b', 'mesh': 'cube', 'material': 'material' }] }");
}

#define BULB(name, parent) "{ 'name': '" name "', 'type': 'point', 'parent': '" parent "' }"
#define LAMPS(lights, entities) "{ 'lights': [" lights "], 'entities': [" entities "] }"

static void a_lamps_copy_has_a_bulb_too_and_both_are_one_step_to_undo(void **state)
{
    Controller *controller = opened(state, LAMPS(BULB("bulb", "box"), BOX));
    selection_set_path(&controller->selection, "entities.box");
    perform(controller, ACTION_DUPLICATE);
    assert_saves_as(*state, LAMPS(BULB("bulb", "box") ", " BULB("bulb 2", "box 2"),
                                  BOX ", { 'name': 'box 2', 'mesh': 'cube' }"));
    perform(controller, ACTION_UNDO);
    assert_saves_as(*state, LAMPS(BULB("bulb", "box"), BOX));
}

static void several_with_no_names_are_deleted_though_their_indices_shift(void **state)
{
    Controller *controller =
        opened(state, ENTITIES("{ 'scale': 1 }, { 'scale': 2 }, { 'scale': 3 }, { 'scale': 4 }"));
    selection_set_path(&controller->selection, "entities.0");
    selection_choose(&controller->selection, "entities.2", CHOOSE_ALSO);
    perform(controller, ACTION_DELETE);
    assert_saves_as(*state, ENTITIES("{ 'scale': 2 }, { 'scale': 4 }"));
    assert_null(controller->selection.item);
}

static void a_renamed_thing_stays_selected_and_hidden_through_undo(void **state)
{
    Controller *controller = opened(state, LAMPS(BULB("bulb", "box"), BOX));
    selection_set_path(&controller->selection, "entities.box");
    perform(controller, ACTION_TOGGLE_HIDDEN);
    rename_to(controller, "entities.box", "상자");
    assert_saves_as(*state, LAMPS(BULB("bulb", "상자"), "{ 'name': '상자', 'mesh': 'cube' }"));
    assert_string_equal(controller->selection.item->name, "상자");
    assert_false(controller->selection.item->placement->visible);
    perform(controller, ACTION_UNDO);
    await_every_edit(*state);
    assert_string_equal(controller->selection.item->name, "box");
    assert_true(filters_is_hidden(&controller->filters, "entities.box"));
}

static void a_name_that_is_used_again_does_not_lead_to_the_thing_that_had_it(void **state)
{
    Controller *controller = opened(state, ENTITIES(BOX));
    const char *const names[] = {"wall", "door"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
        assert_null(controller->selection.item);
        rename_to(controller, "entities.cube", names[i]);
        await_every_edit(*state);
        assert_string_equal(controller->selection.item->name, names[i]);
    }
}

static void a_new_thing_is_not_hidden_for_having_the_name_of_a_deleted_one(void **state)
{
    Controller *controller = opened(state, ENTITIES("{ 'name': 'cube' }"));
    selection_set_path(&controller->selection, "entities.cube");
    perform(controller, ACTION_TOGGLE_HIDDEN);
    perform(controller, ACTION_DELETE);
    add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
    await_every_edit(*state);
    assert_true(controller->selection.item->placement->visible);
}

static void a_name_that_is_taken_is_refused(void **state)
{
    Controller *controller = opened(state, ENTITIES(BOX ", { 'name': 'b' }"));
    rename_to(controller, "entities.b", "box");
    assert_true(says(controller, "Nothing was changed"));
    assert_false(changes_are_unsaved(&controller->changes));
}

static void nothing_is_built_on_a_file_that_has_errors(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    write_scene(fixture->files[FIRST], "{");
    await_load(fixture);
    add(controller, ACTION_ADD_SHAPE, MESH_CUBE);
    assert_true(says(controller, "The scene has errors"));
    assert_false(changes_are_unsaved(&controller->changes));
}

static void what_an_include_writes_is_deleted_by_an_override(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = opened(state, "{ 'include': ['second.json'] }");
    selection_set_path(&controller->selection, "entities.box");
    perform(controller, ACTION_DELETE);
    assert_saves_as(
        fixture, "{ 'include': ['second.json'], 'entities': [{ 'name': 'box', 'remove': true }] }");
    assert_file_holds(fixture->files[SECOND], SCENE_WITH_BOX_AT("[2, 0, 0]"));
}

static void an_empty_scene_gets_a_floor_grid_that_is_never_saved(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    show_panels(controller);
    write_scene(fixture->files[SECOND], "{}");
    perform(controller, ACTION_NEXT_SCENE);
    await_load(fixture);
    assert_true(controller->filters.floor_grid);
    assert_false(changes_are_unsaved(&controller->changes));
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(a_shape_stands_at_a_round_place_in_the_middle_of_the_view_and_is_selected),
        TEST(actions_that_come_before_a_load_wait_their_turn),
        TEST(a_waiting_deletion_does_not_take_what_was_selected_since),
        TEST(a_selected_group_takes_what_is_added),
        TEST(a_new_lamp_is_as_bright_below_it_as_a_sun),
        TEST(a_new_camera_has_the_view_that_shows),
        TEST(a_new_material_starts_as_the_selections_own_and_is_worn_by_all_of_it),
        TEST(a_lamps_copy_has_a_bulb_too_and_both_are_one_step_to_undo),
        TEST(several_with_no_names_are_deleted_though_their_indices_shift),
        TEST(a_renamed_thing_stays_selected_and_hidden_through_undo),
        TEST(a_name_that_is_used_again_does_not_lead_to_the_thing_that_had_it),
        TEST(a_new_thing_is_not_hidden_for_having_the_name_of_a_deleted_one),
        TEST(a_name_that_is_taken_is_refused),
        TEST(nothing_is_built_on_a_file_that_has_errors),
        TEST(what_an_include_writes_is_deleted_by_an_override),
        TEST(an_empty_scene_gets_a_floor_grid_that_is_never_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
