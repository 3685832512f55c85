/* Looking through cameras, and flipping between scenes. */
#include "support/fixture.h"
#include "support/near.h"

static const char cameras[] =
    "{'render': {'size': [300, 400]}, 'camera': {'position': [0, 0, -5], 'fov': 90},"
    " 'cameras': {'side': {'position': [5, 0, 0]}}}";

static float box_x(const Controller *controller)
{
    return controller->stage->scene.placements.items[0]->local.position.x;
}

static void flip(Fixture *fixture, ActionKind kind)
{
    perform(&fixture->controller, kind);
    await_load(fixture);
}

static void move_box(Controller *controller, float x)
{
    Assignments assignments = {0};
    assignments_add_vector(&assignments, "entities.box", "position", VEC3(x, 0, 0));
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static void the_cameras_come_in_turn_once_the_guide_shows(void **state)
{
    Controller *controller = opened(state, cameras);
    const float expected_x[] = {0, 5, 0};
    for (size_t i = 0; i < COUNT_OF(expected_x); i++) {
        perform(controller, ACTION_NEXT_CAMERA);
        assert_near(controller->viewpoint.camera.position.x, expected_x[i], 0);
        assert_near(controller->viewpoint.frame_aspect, 0.75, 0);
    }
}

static void the_guide_holds_just_what_a_render_would(void **state)
{
    Controller *controller = opened(state, cameras);
    perform(controller, ACTION_TOGGLE_FRAME_GUIDE);
    /* At 5 away, with 90 degrees in view, this is the render's top right corner. */
    const Canvas canvas = controller_canvas(controller);
    const ScreenPoint corner = canvas_project(&canvas, VEC3(3.75F, 5, 0));
    const float half_height = CENTER_Y * viewpoint_frame_share(&controller->viewpoint, 2);
    assert_true(half_height < CENTER_Y);
    assert_near(corner.y, CENTER_Y - half_height, 0.01);
    assert_near(corner.x, CENTER_X + 0.75 * half_height, 0.01);
}

static void the_view_stays_when_its_camera_is_deleted(void **state)
{
    Controller *controller = opened(state, cameras);
    controller_perform(controller, (Action){.kind = ACTION_LOOK_THROUGH, .text = "side"});
    selection_set_path(&controller->selection, "cameras.side");
    perform(controller, ACTION_DELETE);
    await_every_edit(*state);
    assert_null(controller->camera_name);
    assert_near(controller->viewpoint.camera.position.x, 5, 0);
}

static void a_flip_shows_what_is_saved_takes_no_edit_and_loses_none(void **state)
{
    Controller *controller = started(state);
    move_box(controller, 1);
    await_load(*state);
    flip(*state, ACTION_FLIP_TO_SAVED);
    assert_near(box_x(controller), 0, 0);
    move_box(controller, 7);
    flip(*state, ACTION_FLIP_TO_SAVED);
    assert_near(box_x(controller), 1, 0);
    assert_saves_as(*state, SCENE_WITH_BOX_AT("[1, 0, 0]"));
}

static void a_flip_to_the_other_scene_keeps_the_view(void **state)
{
    Controller *controller = opened(state, cameras);
    viewpoint_zoom(&controller->viewpoint, 1);
    const float z = controller->viewpoint.camera.position.z;
    flip(*state, ACTION_FLIP_TO_OTHER_SCENE);
    assert_near(box_x(controller), 2, 0);
    assert_near(controller->viewpoint.camera.position.z, z, 0);
    flip(*state, ACTION_FLIP_TO_OTHER_SCENE);
    assert_int_equal(controller->stage->scene.placements.count, 0);
    assert_near(controller->viewpoint.camera.position.z, z, 0);
}

static void a_save_during_a_flip_writes_the_edited_scene(void **state)
{
    Fixture *fixture = *state;
    move_box(started(state), 1);
    await_load(fixture);
    flip(fixture, ACTION_FLIP_TO_OTHER_SCENE);
    assert_saves_as(fixture, SCENE_WITH_BOX_AT("[1, 0, 0]"));
    assert_file_holds(fixture->files[SECOND], SCENE_WITH_BOX_AT("[2, 0, 0]"));
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(the_cameras_come_in_turn_once_the_guide_shows),
        TEST(the_guide_holds_just_what_a_render_would),
        TEST(the_view_stays_when_its_camera_is_deleted),
        TEST(a_flip_shows_what_is_saved_takes_no_edit_and_loses_none),
        TEST(a_flip_to_the_other_scene_keeps_the_view),
        TEST(a_save_during_a_flip_writes_the_edited_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
