/* What input and reloads do to the camera, the time and the player, and how a view is kept. */
#include "viewer/viewpoint.h"

#include "support/near.h"
#include "support/stages.h"
#include "viewer/keep_view.h"

#define CLOSE 1e-4
#define SQUARE 1.0F /* An aspect. */

#define CAMERA_AT(z) "'camera': {'position': [0, 0, " #z "], 'target': [0, 0, 0]}"
#define PLAYER_AT(x) "'entities': [{'mesh': 'cube', 'player': true, 'position': [" #x ", 0, 0]}]"

static Viewpoint opened(const Stage *stage)
{
    Viewpoint viewpoint = {0};
    viewpoint_open(&viewpoint, stage, SQUARE, 0);
    return viewpoint;
}

static void a_reload_leaves_the_camera_where_the_user_put_it(void **state)
{
    Viewpoint viewpoint = opened(stages_load(state, "{" CAMERA_AT(-10) "}"));
    viewpoint_zoom(&viewpoint, 1);
    viewpoint_reload(&viewpoint, stages_load(state, "{" CAMERA_AT(-10) "," PLAYER_AT(0) "}"),
                     SQUARE);
    assert_near(viewpoint.camera.position.z, -10 * 0.88, CLOSE);
}

static void a_reload_that_changes_the_camera_shows_it(void **state)
{
    Viewpoint viewpoint = opened(stages_load(state, "{" CAMERA_AT(-10) "}"));
    viewpoint_zoom(&viewpoint, 1);
    viewpoint_reload(&viewpoint, stages_load(state, "{" CAMERA_AT(-3) "}"), SQUARE);
    assert_near(viewpoint.camera.position.z, -3, CLOSE);
}

static void only_a_new_start_takes_the_player_back(void **state)
{
    Viewpoint viewpoint = opened(stages_load(state, "{" PLAYER_AT(0) "}"));
    viewpoint.moment = (Moment){.time = 7, .player_offset = VEC3(1, 0, 0)};
    viewpoint_reload(&viewpoint, stages_load(state, "{" CAMERA_AT(-3) "," PLAYER_AT(0) "}"),
                     SQUARE);
    assert_near(viewpoint.moment.player_offset.x, 1, 0);
    viewpoint_reload(&viewpoint, stages_load(state, "{" PLAYER_AT(2) "}"), SQUARE);
    assert_near(viewpoint.moment.player_offset.x, 0, 0);
    assert_near(viewpoint.moment.time, 7, 0);
}

static void assert_controls_go(const Stage *stage, const uint32_t *controls, size_t count)
{
    Viewpoint viewpoint = opened(stage);
    for (size_t i = 0; i < count; i++) {
        viewpoint_next_control(&viewpoint, &stage->scene);
        assert_int_equal(viewpoint.camera.control, controls[i]);
    }
}

static void following_is_offered_only_with_a_player(void **state)
{
    const uint32_t with[] = {CONTROL_FLY, CONTROL_FOLLOW, CONTROL_ORBIT};
    const uint32_t without[] = {CONTROL_FLY, CONTROL_ORBIT};
    assert_controls_go(stages_load(state, "{" PLAYER_AT(0) "}"), with, COUNT_OF(with));
    assert_controls_go(stages_load(state, "{}"), without, COUNT_OF(without));
}

static void a_fixed_camera_refuses_the_mouse(void **state)
{
    Viewpoint viewpoint = opened(stages_load(state, "{" CAMERA_AT(-10) "}"));
    viewpoint.camera.control = CONTROL_FIXED;
    assert_false(viewpoint_zoom(&viewpoint, 1));
    assert_false(viewpoint_drag(&viewpoint, &(CameraDrag){.right = 30, .picture_height = 100}));
    assert_near3(viewpoint.camera.position.raw, 0, 0, -10, 0);
}

static void only_an_orbiting_camera_pans(void **state)
{
    const CameraDrag pan = {.right = 30, .picture_height = 100, .prefers_pan = true};
    Viewpoint orbiting = opened(stages_load(state, "{" CAMERA_AT(-10) "}"));
    Viewpoint flying = orbiting;
    flying.camera.control = CONTROL_FLY;
    viewpoint_drag(&orbiting, &pan);
    viewpoint_drag(&flying, &pan);
    assert_true(orbiting.camera.target.x < 0);
    assert_near3(flying.camera.position.raw, 0, 0, -10, 0);
}

static void time_passes_in_a_scene_that_moves_until_it_is_paused(void **state)
{
    const Stage *stage = stages_load(state, "{'entities': [{'mesh': 'cube', 'spin': 10}]}");
    Viewpoint viewpoint = opened(stage);
    assert_true(viewpoint_advance(&viewpoint, stage, VEC3(0, 0, 0), 0.5F));
    viewpoint.is_paused = true;
    assert_false(viewpoint_advance(&viewpoint, stage, VEC3(0, 0, 0), 0.5F));
    assert_near(viewpoint.moment.time, 0.5, 0);
}

static void a_still_scene_needs_no_new_picture(void **state)
{
    const Stage *stage = stages_load(state, "{'entities': [{'mesh': 'cube'}]}");
    Viewpoint viewpoint = opened(stage);
    assert_false(viewpoint_advance(&viewpoint, stage, VEC3(0, 0, 0), 0.5F));
}

static void a_step_is_a_sixtieth_of_a_second_and_pauses(void **unused)
{
    (void)unused;
    Viewpoint viewpoint = {.moment.time = 1};
    viewpoint_step_time(&viewpoint, -3);
    assert_near(viewpoint.moment.time, 1 - 3 / 60.0, 1e-12);
    assert_true(viewpoint.is_paused);
}

/* `expected` has a PATH=VALUE and a space for each change. */
static void assert_kept(const Stage *stage, const char *name, const Camera *shown,
                        const char *expected)
{
    Assignments assignments = {0};
    const KeptView view = {.stage = stage, .name = name, .shown = shown, .moment = &(Moment){0}};
    keep_view(&view, &assignments);
    Text text = {0};
    for (size_t i = 0; i < assignments.list.count; i++) {
        const Assignment *assignment = &assignments.list.items[i];
        text_format(&text, "%s=%s ", assignment->path, assignment->json);
    }
    assert_string_equal(text_string(&text), expected);
    text_release(&text);
    assignments_release(&assignments);
}

static void a_kept_view_is_rounded_to_what_can_be_seen(void **state)
{
    /* The step is the power of ten below 0.002 of the distance, which is about 10. */
    const Stage *stage = stages_load(state, "{" CAMERA_AT(-10) "}");
    Camera shown = opened(stage).camera;
    shown.position.x = 1.23456F;
    assert_kept(stage, NULL, &shown, "camera.position=[1.23, 0, -10] camera.target=[0, 0, 0] ");
}

static void a_kept_view_takes_a_rotation_out_and_keeps_its_roll(void **state)
{
    const Stage *stage =
        stages_load(state, "{'camera': {'position': [0, 0, -10], 'rotation': [0, 0, 90]}}");
    const Camera shown = opened(stage).camera;
    assert_kept(stage, NULL, &shown,
                "camera.rotation=null camera.position=[0, 0, -10] camera.target=[0, 0, 0] "
                "camera.up=[-1, 0, 0] ");
}

static void a_kept_view_has_the_lens_and_control_that_change_the_picture(void **state)
{
    const Stage *stage = stages_load(state, "{" CAMERA_AT(-10) "}");
    Camera shown = opened(stage).camera;
    shown.fov_degrees = 60;
    shown.height = 3;            /* Only an orthographic camera has one. */
    shown.control = CONTROL_FLY; /* It shows what an orbiting one does. */
    assert_kept(stage, NULL, &shown,
                "camera.position=[0, 0, -10] camera.target=[0, 0, 0] camera.fov=60 ");
}

static void a_view_is_kept_in_the_camera_that_was_named(void **state)
{
    const Stage *stage = stages_load(state, "{'cameras': {'top': {'position': [0, 0, -10]}}}");
    Viewpoint viewpoint = {.camera_name = "top"};
    viewpoint_open(&viewpoint, stage, SQUARE, 0);
    assert_kept(stage, "top", &viewpoint.camera,
                "cameras.top.position=[0, 0, -10] cameras.top.target=[0, 0, 0] ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reload_leaves_the_camera_where_the_user_put_it),
        cmocka_unit_test(a_reload_that_changes_the_camera_shows_it),
        cmocka_unit_test(only_a_new_start_takes_the_player_back),
        cmocka_unit_test(following_is_offered_only_with_a_player),
        cmocka_unit_test(a_fixed_camera_refuses_the_mouse),
        cmocka_unit_test(only_an_orbiting_camera_pans),
        cmocka_unit_test(time_passes_in_a_scene_that_moves_until_it_is_paused),
        cmocka_unit_test(a_still_scene_needs_no_new_picture),
        cmocka_unit_test(a_step_is_a_sixtieth_of_a_second_and_pauses),
        cmocka_unit_test(a_kept_view_is_rounded_to_what_can_be_seen),
        cmocka_unit_test(a_kept_view_takes_a_rotation_out_and_keeps_its_roll),
        cmocka_unit_test(a_kept_view_has_the_lens_and_control_that_change_the_picture),
        cmocka_unit_test(a_view_is_kept_in_the_camera_that_was_named),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
