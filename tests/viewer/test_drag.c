/* Going between the scene and the window, and what a drag of the handle that moves writes. */
#include "viewer/handles/drag.h"

#include "support/drags.h"
#include "support/near.h"
#include "support/stages.h"
#include "viewer/handles/light_icons.h"

static void assert_drag(const Stage *stage, const char *path, ScreenPoint from, ScreenPoint to,
                        const char *expected)
{
    assert_stroke(stage, &(Stroke){.path = path, .from = from, .to = to}, expected);
}

static void a_point_twice_as_far_shows_half_as_far_from_the_centre(void **state)
{
    const Canvas canvas = canvas_of(stages_load(state, "{" DEEP "}"));
    assert_near(canvas_project(&canvas, VEC3(1, 0, 0)).x, CENTER_X + UNIT, 1e-3);
    assert_near(canvas_project(&canvas, VEC3(0, 1, 2)).y, CENTER_Y - UNIT / 2.0, 1e-3);
}

static void a_length_in_points_is_twice_as_many_pixels_on_a_dense_display(void **state)
{
    Canvas canvas = canvas_of(stages_load(state, "{" DEEP "}"));
    canvas.pixels_per_point = 2;
    assert_near(canvas_world_length(&canvas, VEC3(0, 0, 0), UNIT), 2, 1e-5);
    assert_near(canvas_points_between(&canvas, VEC3(0, 0, 0), from_center(30, 40)), 25, 1e-3);
}

static void a_line_is_cut_before_it_passes_the_eye(void **state)
{
    const Canvas canvas = canvas_of(stages_load(state, "{" DEEP "}"));
    ScreenPoint start;
    ScreenPoint end;
    assert_false(canvas_project_line(&canvas, VEC3(0, 0, -3), VEC3(1, 0, -4), &start, &end));
    assert_true(canvas_project_line(&canvas, VEC3(1, 0, 0), VEC3(1, 0, -5), &start, &end));
    assert_near(end.x, CENTER_X + 100 * UNIT, 1); /* At a hundredth of the distance. */
}

static void an_arrow_moves_along_its_own_axis_alone(void **state)
{
    const Stage *stage = stages_load(state, "{" FLAT ", 'entities': [" BOX "]}");
    assert_drag(stage, "entities.box", from_center(50, 0), from_center(50 + UNIT, 90),
                "entities.box.position=[1, 0, 0]");
    assert_drag(stage, "entities.box", from_center(0, 50), from_center(90, 50 - UNIT),
                "entities.box.position=[0, -1, 0]");
}

static void the_centre_moves_in_the_plane_of_the_picture(void **state)
{
    const Stage *stage = stages_load(state, "{" DEEP ", 'entities': [" BOX "]}");
    assert_drag(stage, "entities.box", from_center(0, 0), from_center(UNIT, UNIT / 2.0F),
                "entities.box.position=[1, 0.5, 0]");
}

static void what_moved_is_rounded_and_the_rest_keeps_its_digits(void **state)
{
    /* 3 points are 0.02 units, so the step is 0.01; and 50 pixels are a third. */
    const Stage *stage = stages_load(
        state, "{" FLAT ", 'entities': [{'name': 'box', 'position': [0, 0, 0.12345]}]}");
    assert_drag(stage, "entities.box", from_center(0, 0), from_center(50, 0),
                "entities.box.position=[0.33, 0, 0.12345]");
}

static void a_child_moves_in_the_space_of_its_parent(void **state)
{
    /* The parent's +Y points left, and is twice as long. */
    const Stage *stage = stages_load(state, "{" FLAT ", 'entities': [{'name': 'arm', 'scale': 2, "
                                            "'rotation': [0, 0, 90], 'children': [" BOX "]}]}");
    assert_drag(stage, "entities.arm.children.box", from_center(50, 0), from_center(50 + UNIT, 0),
                "entities.arm.children.box.position=[0, -0.5, 0]");
}

static void the_child_of_a_flattened_parent_has_no_handle(void **state)
{
    const Stage *stage = stages_load(
        state, "{" FLAT ", 'entities': [{'name': 'arm', 'scale': 0, 'children': [" BOX "]}]}");
    const Canvas canvas = canvas_of(stage);
    Selection selection = {.stage = stage};
    selection_set_path(&selection, "entities.arm.children.box");
    Handle handle;
    assert_false(handle_find(&canvas, &selection, (ToolChoice){0}, &handle));
    selection_release(&selection);
}

static void a_press_beside_the_handle_moves_nothing(void **state)
{
    const Stage *stage = stages_load(state, "{" FLAT ", 'entities': [" BOX "]}");
    assert_drag(stage, "entities.box", from_center(49, -GRIP_RADIUS_POINTS - 1),
                from_center(UNIT, 0), "");
}

static void a_value_between_two_keys_is_cut_short(void **state)
{
    const Stage *stage =
        stages_load(state, "{" FLAT ", 'entities': [{'name': 'box', 'position': {'keys': [[-1, [0, "
                           "0, 0]], [2, [0, 0, 1]]]}}]}");
    assert_drag(stage, "entities.box", from_center(50, 0), from_center(50 + UNIT, 0),
                "entities.box.position=[1, 0, 0.33333]");
}

static void a_camera_at_the_eye_has_no_icon(void **state)
{
    const Canvas canvas = canvas_of(
        stages_load(state, "{" DEEP ", 'cameras': {'a': {'position': [0, 0, -1.999]}, 'b': "
                           "{'position': [1, 0, 0], 'target': [0, 0, 1]}}}"));
    assert_null(camera_icon_at(&canvas, from_center(0, 0)));
    assert_non_null(camera_icon_at(&canvas, from_center(UNIT, 0)));
}

static void ctrl_snaps_to_round_places(void **state)
{
    /* 10 points are 0.067 units, so the places are 0.1 apart. */
    const Stroke stroke = {.path = "entities.box",
                           .from = from_center(50, 0),
                           .to = from_center(100, 0),
                           .snapping = SNAP_TO_STEPS};
    assert_stroke(stages_load(state, "{" FLAT ", 'entities': [" BOX "]}"), &stroke,
                  "entities.box.position=[0.3, 0, 0]");
}

static void a_local_arrow_follows_the_entitys_own_axis(void **state)
{
    /* Its +X points up. */
    const Stage *stage =
        stages_load(state, "{" FLAT ", 'entities': [{'name': 'box', 'rotation': [0, 0, 90]}]}");
    Stroke stroke = {
        .path = "entities.box", .from = from_center(-50, 0), .to = from_center(-50 - UNIT, 40)};
    assert_stroke(stage, &stroke, "");
    stroke.tool.is_local = true;
    assert_stroke(stage, &stroke, "entities.box.position=[-1, 0, 0]");
}

static void several_move_together_and_a_child_only_with_its_parent(void **state)
{
    const Stage *stage = stages_load(
        state, "{" FLAT ", 'entities': [{'name': 'a', 'position': [-1, 0, 0], 'children': [" BOX
               "]}, {'name': 'b', 'position': [1, 0, 0]}]}");
    Stroke stroke = {.path = "entities.a",
                     .also = "entities.b",
                     .from = from_center(0, 50),
                     .to = from_center(0, 50 + UNIT)};
    assert_stroke(stage, &stroke, "entities.a.position=[-1, 1, 0] entities.b.position=[1, 1, 0]");
    stroke = (Stroke){.path = "entities.a",
                      .also = "entities.a.children.box",
                      .from = from_center(-UNIT, 0),
                      .to = from_center(0, 0)};
    assert_stroke(stage, &stroke, "entities.a.position=[0, 0, 0]");
}

#define SUN "'lights': [{'name': 'sun', 'type': 'directional', 'direction': [0, -1, 0]}]"
enum { SUN_HEIGHT = 180 }; /* Its icon circles at 0.3 of the window's height. */

static void the_icon_of_a_sun_stands_where_its_light_comes_from(void **state)
{
    const Stage *stage = stages_load(state, "{" FLAT "," SUN "}");
    const Canvas canvas = canvas_of(stage);
    assert_ptr_equal(light_icon_at(&canvas, from_center(0, SUN_HEIGHT)), stage->scene.lights.items);
    assert_null(light_icon_at(&canvas, from_center(0, -SUN_HEIGHT)));
}

static void a_dragged_sun_shines_from_its_icon_to_the_target(void **state)
{
    assert_drag(stages_load(state, "{" FLAT "," SUN "}"), "lights.sun", from_center(0, SUN_HEIGHT),
                from_center(SUN_HEIGHT, SUN_HEIGHT), "lights.sun.direction=[-1, -1, 0]");
}

static void a_press_on_an_icon_selects_its_light_and_holds_nothing(void **state)
{
    const Canvas canvas = canvas_of(stages_load(state, "{" FLAT "," SUN "}"));
    Selection selection = {.stage = canvas.stage};
    Drag drag = {0};
    drag_begin_among_gizmos(&drag, &canvas, &selection,
                            (Press){.mouse = from_center(0, SUN_HEIGHT)});
    assert_string_equal(selection.item->name, "sun");
    assert_int_equal(drag.kind, DRAG_NOTHING);
    selection_release(&selection);
}

static void a_release_within_four_pixels_of_the_press_is_a_click(void **unused)
{
    (void)unused;
    Drag drag = {0};
    drag_begin_camera(&drag, from_center(0, 0));
    assert_true(drag_is_click(&drag, from_center(3, 2)));
    assert_false(drag_is_click(&drag, from_center(3, 3)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_twice_as_far_shows_half_as_far_from_the_centre),
        cmocka_unit_test(a_length_in_points_is_twice_as_many_pixels_on_a_dense_display),
        cmocka_unit_test(a_line_is_cut_before_it_passes_the_eye),
        cmocka_unit_test(an_arrow_moves_along_its_own_axis_alone),
        cmocka_unit_test(the_centre_moves_in_the_plane_of_the_picture),
        cmocka_unit_test(what_moved_is_rounded_and_the_rest_keeps_its_digits),
        cmocka_unit_test(a_child_moves_in_the_space_of_its_parent),
        cmocka_unit_test(the_child_of_a_flattened_parent_has_no_handle),
        cmocka_unit_test(a_press_beside_the_handle_moves_nothing),
        cmocka_unit_test(a_value_between_two_keys_is_cut_short),
        cmocka_unit_test(a_camera_at_the_eye_has_no_icon),
        cmocka_unit_test(ctrl_snaps_to_round_places),
        cmocka_unit_test(a_local_arrow_follows_the_entitys_own_axis),
        cmocka_unit_test(several_move_together_and_a_child_only_with_its_parent),
        cmocka_unit_test(the_icon_of_a_sun_stands_where_its_light_comes_from),
        cmocka_unit_test(a_dragged_sun_shines_from_its_icon_to_the_target),
        cmocka_unit_test(a_press_on_an_icon_selects_its_light_and_holds_nothing),
        cmocka_unit_test(a_release_within_four_pixels_of_the_press_is_a_click),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
