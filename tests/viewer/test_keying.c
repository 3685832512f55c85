/* What a change in the window does to keys, from the controller to the saved text. */
#include "support/fixture.h"
#include "support/near.h"
#include "viewer/forms/form.h"

#include <string.h>

#define LAMP(intensity) "{'lights': [{'name': 'a', 'type': 'point', 'intensity': " intensity "}]}"
#define KEYS(list) "{'keys': [" list "]}"

static Controller *opened_at(Fixture *fixture, const char *scene, double time)
{
    write_scene(fixture->files[FIRST], scene);
    fixture_start(fixture, NULL);
    controller_perform(&fixture->controller, (Action){.kind = ACTION_SET_TIME, .time = time});
    return &fixture->controller;
}

static void give_intensity(Controller *controller, float value, KeyWish wish)
{
    Assignments assignments = {0};
    assignments_add_number(&assignments, "lights.a", "intensity", value);
    assignments_wish(&assignments, wish, NULL);
    changes_begin_gesture(&controller->changes);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

/* Finds the row as the properties panel does, and presses its key button. */
static void key_row(Controller *controller, const char *owner, const char *key, KeyWish wish)
{
    selection_set_path(&controller->selection, owner);
    Form form;
    form_init(&form, controller->stage, controller->selection.item,
              selection_clock(&controller->selection), "");
    form_set_time(&form, controller->viewpoint.moment.time);
    Assignments assignments = {0};
    for (size_t i = 0; i < form.rows.count; i++) {
        if (strcmp(form.rows.items[i].field.key, key) == 0) {
            row_assign(&form.rows.items[i], wish, &assignments);
        }
    }
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
    form_release(&form);
}

static void drag_box(Controller *controller, float from_x, float to_x)
{
    show_panels(controller);
    selection_set_path(&controller->selection, "entities.box");
    mouse(controller, EVENT_PRESS, from_x * UNIT);
    mouse(controller, EVENT_MOTION, to_x * UNIT);
    mouse(controller, EVENT_RELEASE, to_x * UNIT);
}

static void the_first_key_makes_a_track(void **state)
{
    key_row(opened_at(*state, LAMP("3"), 1.23456), "lights.a", "intensity", KEY_ADD);
    assert_saves_as(*state, LAMP(KEYS("[1.235, 3]")));
}

static void a_new_key_holds_the_value_that_shows_and_goes_in_its_place(void **state)
{
    key_row(opened_at(*state, LAMP(KEYS("[0, 1.0], [2.0, 5]")), 0.5), "lights.a", "intensity",
            KEY_ADD);
    assert_saves_as(*state, LAMP(KEYS("[0, 1.0], [0.5, 2], [2.0, 5]")));
}

static void a_key_between_hex_colours_is_hex(void **state)
{
#define TINTED(list) "{'lights': [{'name': 'a', 'type': 'point', 'color': " KEYS(list) "}]}"
    key_row(opened_at(*state, TINTED("[0, '#000000'], [2, '#ff0000']"), 1), "lights.a", "color",
            KEY_ADD);
    assert_saves_as(*state, TINTED("[0, '#000000'], [1, '#bc0000'], [2, '#ff0000']"));
}

static void a_key_is_removed(void **state)
{
    key_row(opened_at(*state, LAMP(KEYS("[0, 1], [1, 7], [2, 5]")), 1), "lights.a", "intensity",
            KEY_REMOVE);
    assert_saves_as(*state, LAMP(KEYS("[0, 1], [2, 5]")));
}

static void the_last_key_leaves_its_value(void **state)
{
    key_row(opened_at(*state, LAMP(KEYS("[1, 7]")), 1), "lights.a", "intensity", KEY_REMOVE);
    assert_saves_as(*state, LAMP("7"));
}

static void a_change_at_a_key_changes_that_key_and_keeps_the_ease(void **state)
{
    const char *scene = LAMP("{'keys': [[0, 1], [2.0, 5]], 'ease': 'step'}");
    give_intensity(opened_at(*state, scene, 2), 9, KEY_IF_KEYED);
    assert_saves_as(*state, LAMP("{'keys': [[0, 1], [2.0, 9]], 'ease': 'step'}"));
}

static void a_change_between_keys_adds_one_and_pauses(void **state)
{
    Controller *controller = opened_at(*state, LAMP(KEYS("[0, 1], [2, 5]")), 1);
    controller->viewpoint.is_paused = false;
    give_intensity(controller, 9, KEY_IF_KEYED);
    assert_true(controller->viewpoint.is_paused);
    assert_saves_as(*state, LAMP(KEYS("[0, 1], [1, 9], [2, 5]")));
}

static void a_change_past_a_loop_goes_where_the_loop_has_got_to(void **state)
{
    const char *scene = LAMP("{'keys': [[0, 1], [2, 5]], 'repeat': 'loop'}");
    give_intensity(opened_at(*state, scene, 6.5), 9, KEY_IF_KEYED);
    assert_saves_as(*state, LAMP("{'keys': [[0, 1], [0.5, 9], [2, 5]], 'repeat': 'loop'}"));
}

static void a_change_of_a_plain_value_makes_no_key(void **state)
{
    give_intensity(opened_at(*state, LAMP("3"), 1), 9, KEY_IF_KEYED);
    assert_saves_as(*state, LAMP("9"));
}

static void two_keys_made_before_a_load_both_land(void **state)
{
    Controller *controller = opened_at(*state, LAMP(KEYS("[0, 1]")), 1);
    give_intensity(controller, 2, KEY_ADD);
    viewpoint_set_time(&controller->viewpoint, 2);
    give_intensity(controller, 3, KEY_ADD);
    assert_saves_as(*state, LAMP(KEYS("[0, 1], [1, 2], [2, 3]")));
}

static void a_key_that_was_undone_does_not_come_back(void **state)
{
    Controller *controller = opened_at(*state, LAMP(KEYS("[0, 1]")), 1);
    give_intensity(controller, 2, KEY_ADD);
    perform(controller, ACTION_UNDO);
    viewpoint_set_time(&controller->viewpoint, 2);
    give_intensity(controller, 3, KEY_ADD);
    assert_saves_as(*state, LAMP(KEYS("[0, 1], [2, 3]")));
}

static void the_other_keys_keep_their_names(void **state)
{
#define WITH_DIM(list)                                                                     \
    "{'values': {'dim': 1}, 'lights': [{'name': 'a', 'type': 'point', 'intensity': " KEYS( \
        list) "}]}"
    give_intensity(opened_at(*state, WITH_DIM("[0, '$dim']"), 1), 9, KEY_ADD);
    assert_saves_as(*state, WITH_DIM("[0, '$dim'], [1, 9]"));
}

static void the_handle_moves_the_key_at_this_time(void **state)
{
    const char *scene = SCENE_WITH_BOX_AT(KEYS("[0, [-1, 0, 0]], [2, [1, 0, 0]]"));
    drag_box(opened_at(*state, scene, 2), 1, 3);
    assert_saves_as(*state, SCENE_WITH_BOX_AT(KEYS("[0, [-1, 0, 0]], [2, [3, 0, 0]]")));
}

#define CAMERA(position, target) "{'camera': {'position': " position ", 'target': " target "}}"

static void k_keys_the_view(void **state)
{
    Controller *controller = opened_at(*state, CAMERA("[0, 0, -5]", "[0, 1, 0]"), 1);
    controller_take_event(controller, &(Event){.kind = EVENT_KEY, .key.key = 'k'});
    assert_saves_as(*state, CAMERA(KEYS("[1, [0, 0, -5]]"), KEYS("[1, [0, 1, 0]]")));
}

static void keep_view_keys_only_what_is_keyed_already(void **state)
{
    Controller *controller = opened_at(*state, CAMERA(KEYS("[0, [0, 0, -5]]"), "[0, 0, 0]"), 2);
    viewpoint_zoom(&controller->viewpoint, 1);
    perform(controller, ACTION_KEEP_VIEW);
    assert_saves_as(*state, CAMERA(KEYS("[0, [0, 0, -5]], [2, [0, 0, -4.4]]"), "[0, 0, 0]"));
}

static void a_kept_rotation_turns_the_short_way(void **state)
{
#define TURNING(list) "{'camera': {'position': [0, 0, -5], 'rotation': " KEYS(list) "}}"
    perform(opened_at(*state, TURNING("[0, [0, 350, 0]]"), 1), ACTION_KEEP_VIEW);
    assert_saves_as(*state, TURNING("[0, [0, 350, 0]], [1, [0, 350, 0]]"));
}

static void a_view_is_kept_in_the_space_of_the_cameras_parent(void **state)
{
#define RIDING(z)                                                                   \
    "{'camera': {'parent': 'car', 'position': [0, 0, " z "], 'target': [0, 0, 0]}," \
    " 'entities': [{'name': 'car', 'position': [7, 0, 0]}]}"
    Controller *controller = opened_at(*state, RIDING("-5"), 0);
    viewpoint_zoom(&controller->viewpoint, 1);
    perform(controller, ACTION_KEEP_VIEW);
    assert_saves_as(*state, RIDING("-4.4"));
}

static void both_ends_of_a_closed_loop_change_together(void **state)
{
    const char *scene = LAMP("{'keys': [[0, 1], [1, 5], [2, 1]], 'repeat': 'loop'}");
    give_intensity(opened_at(*state, scene, 4), 9, KEY_IF_KEYED);
    assert_saves_as(*state, LAMP("{'keys': [[0, 9], [1, 5], [2, 9]], 'repeat': 'loop'}"));
}

static void a_field_is_keyed_by_the_clock_of_what_is_selected(void **state)
{
#define AHEAD(list) LAMP(KEYS(list) ", 'vary': {'time': [0.5, 0.5]}")
    key_row(opened_at(*state, AHEAD("[0, 0], [2, 8]"), 1), "lights.a", "intensity", KEY_ADD);
    assert_saves_as(*state, AHEAD("[0, 0], [1.5, 6], [2, 8]"));
}

static void so_is_the_handle(void **state)
{
#define BOX_AHEAD(list) SCENE_WITH_BOX_AT(KEYS(list) ", 'vary': {'time': [1, 1]}")
    drag_box(opened_at(*state, BOX_AHEAD("[0, [-1, 0, 0]], [2, [1, 0, 0]]"), 1), 1, 3);
    assert_saves_as(*state, BOX_AHEAD("[0, [-1, 0, 0]], [2, [3, 0, 0]]"));
}

static void a_camera_that_is_keyed_keeps_the_entity_that_it_aims_at(void **state)
{
#define AIMING(position) \
    "{'camera': {'position': " position ", 'target': 'a'}, 'entities': [{'name': 'a'}]}"
    Controller *controller = opened_at(*state, AIMING("[0, 0, -5]"), 1);
    controller->viewpoint.follows_camera = false;
    controller->viewpoint.camera.target.x = 1;
    perform(controller, ACTION_KEY_VIEW);
    assert_saves_as(*state, AIMING(KEYS("[1, [0, 0, -5]]")));
}

static void a_reload_keeps_the_time(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = opened_at(fixture, LAMP(KEYS("[0, 1], [2, 5]")), 1.5);
    write_scene(fixture->files[FIRST], LAMP(KEYS("[0, 1], [4, 5]")));
    await_load(fixture);
    assert_near(controller->viewpoint.moment.time, 1.5, 0);
    assert_true(controller->viewpoint.is_paused);
}

static void a_press_on_the_timeline_does_not_reach_the_picture(void **state)
{
    Controller *controller = opened_at(*state, LAMP(KEYS("[0, 1]")), 0);
    Event press = mouse_event(controller, EVENT_PRESS, 0);
    press.mouse.y = 2 * CENTER_Y - 1;
    controller_take_event(controller, &press);
    assert_int_equal(controller->drag.kind, DRAG_NOTHING);
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(the_first_key_makes_a_track),
        TEST(a_new_key_holds_the_value_that_shows_and_goes_in_its_place),
        TEST(a_key_between_hex_colours_is_hex),
        TEST(a_key_is_removed),
        TEST(the_last_key_leaves_its_value),
        TEST(a_change_at_a_key_changes_that_key_and_keeps_the_ease),
        TEST(a_change_between_keys_adds_one_and_pauses),
        TEST(a_change_past_a_loop_goes_where_the_loop_has_got_to),
        TEST(a_change_of_a_plain_value_makes_no_key),
        TEST(two_keys_made_before_a_load_both_land),
        TEST(a_key_that_was_undone_does_not_come_back),
        TEST(the_other_keys_keep_their_names),
        TEST(the_handle_moves_the_key_at_this_time),
        TEST(k_keys_the_view),
        TEST(keep_view_keys_only_what_is_keyed_already),
        TEST(a_kept_rotation_turns_the_short_way),
        TEST(a_view_is_kept_in_the_space_of_the_cameras_parent),
        TEST(both_ends_of_a_closed_loop_change_together),
        TEST(a_field_is_keyed_by_the_clock_of_what_is_selected),
        TEST(so_is_the_handle),
        TEST(a_camera_that_is_keyed_keeps_the_entity_that_it_aims_at),
        TEST(a_reload_keeps_the_time),
        TEST(a_press_on_the_timeline_does_not_reach_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
