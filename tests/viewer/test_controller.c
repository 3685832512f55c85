/* The viewer from events to files, with a real reloader and no window. */
#include "support/fixture.h"
#include "support/near.h"

static void move_box(Controller *controller, float x)
{
    Assignments assignments = {0};
    assignments_add_vector(&assignments, "entities.box", "position", VEC3(x, 0, 0));
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static float box_x(const Controller *controller)
{
    assert_non_null(controller->stage);
    return controller->stage->scene.placements.items[0]->local.position.x;
}

static void a_save_in_an_editor_shows(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    controller->picture_is_stale = false;
    write_scene(fixture->files[FIRST], SCENE_WITH_BOX_AT("[5, 0, 0]"));
    await_load(fixture);
    assert_near(box_x(controller), 5, 0);
    assert_true(controller->picture_is_stale);
}

static void a_broken_save_leaves_the_last_good_stage(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    write_scene(fixture->files[FIRST], "{");
    await_load(fixture);
    assert_true(controller_has_scene(controller));
    assert_true(controller->notices.problems.size > 0);
}

static void a_broken_file_is_not_shown_as_the_one_before_it(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    write_scene(fixture->files[SECOND], "{");
    perform(controller, ACTION_NEXT_SCENE);
    await_load(fixture);
    assert_null(controller->stage);
}

static void a_file_cannot_be_edited_until_it_has_loaded(void **state)
{
    Controller *controller = started(state);
    perform(controller, ACTION_NEXT_SCENE);
    assert_non_null(controller->stage);
    assert_false(controller_has_scene(controller));
    await_load(*state);
    assert_near(box_x(controller), 2, 0);
}

static void a_late_load_of_the_file_before_is_not_wanted(void **state)
{
    Controller *controller = started(state);
    const Reload late = {.opening = controller->playlist.opening};
    perform(controller, ACTION_NEXT_SCENE);
    assert_false(controller_wants_reload(controller, &late));
}

static void a_dropped_file_is_opened(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    controller_take_event(controller, &(Event){.kind = EVENT_DROP, .path = fixture->files[SECOND]});
    await_load(fixture);
    assert_near(box_x(controller), 2, 0);
}

static void unsaved_changes_keep_another_file_from_opening(void **state)
{
    Controller *controller = started(state);
    move_box(controller, 1);
    perform(controller, ACTION_NEXT_SCENE);
    assert_int_equal(controller->playlist.current, FIRST);
    assert_true(says(controller, "Save or revert your changes"));
}

static void a_change_shows_at_once_and_is_written_only_by_a_save(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    move_box(controller, 1);
    await_load(fixture);
    assert_near(box_x(controller), 1, 0);
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[0, 0, 0]"));
    perform(controller, ACTION_SAVE);
    await_save(fixture);
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[1, 0, 0]"));
}

static void a_whole_drag_of_a_handle_is_undone_in_one_step(void **state)
{
    Controller *controller = started(state);
    show_panels(controller);
    selection_set_path(&controller->selection, "entities.box");
    for (int drag = 0; drag < 2; drag++) {
        const float from = (float)(drag * 2 * UNIT);
        mouse(controller, EVENT_PRESS, from);
        mouse(controller, EVENT_MOTION, from + UNIT);
        await_load(*state);
        mouse(controller, EVENT_MOTION, from + 2 * UNIT);
        await_load(*state);
        mouse(controller, EVENT_RELEASE, from + 2 * UNIT);
    }
    assert_near(box_x(controller), 4, 0);
    perform(controller, ACTION_UNDO);
    await_load(*state);
    assert_near(box_x(controller), 2, 0);
}

static void escape_gives_up_a_drag_and_nothing_before_it(void **state)
{
    Controller *controller = started(state);
    show_panels(controller);
    move_box(controller, 1);
    await_load(*state);
    selection_set_path(&controller->selection, "entities.box");
    mouse(controller, EVENT_PRESS, UNIT);
    perform(controller, ACTION_DISMISS);
    mouse(controller, EVENT_PRESS, UNIT);
    mouse(controller, EVENT_MOTION, 2 * UNIT);
    perform(controller, ACTION_DISMISS);
    mouse(controller, EVENT_MOTION, 3 * UNIT);
    await_every_edit(*state);
    assert_near(box_x(controller), 1, 0);
    assert_non_null(controller->selection.item);
}

static void revert_says_how_to_get_the_changes_back(void **state)
{
    Controller *controller = started(state);
    move_box(controller, 1);
    perform(controller, ACTION_REVERT);
    assert_true(says(controller, "Ctrl+Y brings the changes back"));
    perform(controller, ACTION_REDO);
    await_every_edit(*state);
    assert_near(box_x(controller), 1, 0);
}

static void a_change_takes_the_place_of_an_override_of_the_same_value(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = &fixture->controller;
    static const Override by_index = {
        .path = "entities.0.position", .value = "[9, 0, 0]", .label = "--set"};
    fixture_start(fixture, &by_index);
    assert_near(box_x(controller), 9, 0);
    move_box(controller, 1);
    await_load(fixture);
    assert_near(box_x(controller), 1, 0);
    assert_true(says(controller, "takes the place of --set entities.0.position"));
}

static void a_way_of_looking_shows_and_is_never_saved(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    controller_take_event(controller, &(Event){.kind = EVENT_KEY, .key.key = '9'});
    await_load(fixture);
    assert_true(controller->stage->scene.file.render.wireframe);
    move_box(controller, 1);
    perform(controller, ACTION_SAVE);
    await_save(fixture);
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[1, 0, 0]"));
}

static void a_conflict_keeps_the_window_open_and_a_second_save_wins(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    move_box(controller, 1);
    await_load(fixture);
    write_scene(fixture->files[FIRST], SCENE_WITH_BOX_AT("[7, 0, 0]"));
    perform(controller, ACTION_SAVE_AND_CLOSE);
    await_save(fixture);
    assert_true(says(controller, "Conflict, so nothing was saved"));
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[7, 0, 0]"));

    perform(controller, ACTION_SAVE);
    await_save(fixture);
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[1, 0, 0]"));
    assert_false(closing_is_due(&controller->closing, &controller->changes));
}

static void a_blind_window_still_saves_and_then_closes(void **state)
{
    Fixture *fixture = *state;
    Controller *controller = started(state);
    move_box(controller, 1);
    controller_go_blind(controller);
    const Event ctrl_s = {.kind = EVENT_KEY, .key = {.key = 's', .ctrl = true}};
    controller_take_event(controller, &ctrl_s);
    await_save(fixture);
    assert_file_holds(fixture->files[FIRST], SCENE_WITH_BOX_AT("[1, 0, 0]"));
    assert_true(closing_is_due(&controller->closing, &controller->changes));
}

static void a_click_asks_for_a_probe_of_its_pixel(void **state)
{
    Controller *controller = started(state);
    mouse(controller, EVENT_PRESS, 10);
    mouse(controller, EVENT_RELEASE, 10);
    for (int frame = 1; frame < FRAMES_TO_SETTLE; frame++) {
        assert_false(controller_count_frame(controller));
    }
    assert_true(controller_count_frame(controller));
    assert_int_equal(controller->pick.x, CENTER_X + 10);
}

static void a_press_on_a_panel_does_not_reach_the_picture(void **state)
{
    Controller *controller = started(state);
    show_panels(controller);
    mouse(controller, EVENT_PRESS, -CENTER_X - 1);
    assert_int_equal(controller->drag.kind, DRAG_NOTHING);
    mouse(controller, EVENT_PRESS, -CENTER_X + 1);
    assert_int_equal(controller->drag.kind, DRAG_CAMERA);
}

static void the_wheel_zooms_unless_it_is_over_a_panel(void **state)
{
    Controller *controller = started(state);
    Event wheel = {.kind = EVENT_WHEEL, .wheel_clicks = 1, .panel_has_mouse = true};
    controller_take_event(controller, &wheel);
    wheel.panel_has_mouse = false;
    controller_take_event(controller, &wheel);
    assert_near(controller->viewpoint.camera.height, 4 * 0.88, 1e-5);
}

static void a_drag_with_another_button_pans(void **state)
{
    Controller *controller = started(state);
    Event event = mouse_event(controller, EVENT_PRESS, 0);
    event.is_left_button = false;
    controller_take_event(controller, &event);
    event.kind = EVENT_MOTION;
    event.right = UNIT;
    controller_take_event(controller, &event);
    assert_near3(controller->viewpoint.camera.target.raw, -1, 0, 0, 1e-5);
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(a_save_in_an_editor_shows),
        TEST(a_broken_save_leaves_the_last_good_stage),
        TEST(a_broken_file_is_not_shown_as_the_one_before_it),
        TEST(a_file_cannot_be_edited_until_it_has_loaded),
        TEST(a_late_load_of_the_file_before_is_not_wanted),
        TEST(a_dropped_file_is_opened),
        TEST(unsaved_changes_keep_another_file_from_opening),
        TEST(a_change_shows_at_once_and_is_written_only_by_a_save),
        TEST(a_whole_drag_of_a_handle_is_undone_in_one_step),
        TEST(escape_gives_up_a_drag_and_nothing_before_it),
        TEST(revert_says_how_to_get_the_changes_back),
        TEST(a_change_takes_the_place_of_an_override_of_the_same_value),
        TEST(a_way_of_looking_shows_and_is_never_saved),
        TEST(a_conflict_keeps_the_window_open_and_a_second_save_wins),
        TEST(a_blind_window_still_saves_and_then_closes),
        TEST(a_click_asks_for_a_probe_of_its_pixel),
        TEST(a_press_on_a_panel_does_not_reach_the_picture),
        TEST(the_wheel_zooms_unless_it_is_over_a_panel),
        TEST(a_drag_with_another_button_pans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
