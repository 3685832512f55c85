/* The geometry of moving the camera and the player. */
#include "viewer/navigation.h"

#include "support/near.h"

#define CLOSE 1e-4

/* It stands 10 before the origin and looks at it, along +Z. It sees 2 * 10 * tan 45 = 20 there. */
static const Camera front = {
    .position = {{0, 0, -10}},
    .up = {{0, 1, 0}},
    .fov_degrees = 90,
    .height = 4,
    .distance = 8,
    .speed = 5,
    .sensitivity = 0.5F,
};

static void a_turn_to_the_right_orbits_to_the_left_of_the_target(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_turn(&camera, 90 / front.sensitivity, 0);
    assert_near3(camera.position.raw, -10, 0, 0, CLOSE);
    assert_near3(camera.target.raw, 0, 0, 0, CLOSE);
}

static void a_flying_camera_turns_where_it_stands(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.control = CONTROL_FLY;
    camera_turn(&camera, 90 / front.sensitivity, 0);
    assert_near3(camera.position.raw, 0, 0, -10, CLOSE);
    assert_near3(camera.target.raw, 10, 0, -10, CLOSE);
}

static void a_turn_stops_one_degree_short_of_straight_down(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_turn(&camera, 0, 1000);
    assert_near3(camera.position.raw, 0, 10 * sinf(glm_rad(89)), -10 * cosf(glm_rad(89)), CLOSE);
}

static void a_camera_that_looks_straight_down_turns_from_the_top_of_its_picture(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.position = VEC3(0, 10, 0);
    camera.up = VEC3(1, 0, 0);
    camera_turn(&camera, 0, -45 / front.sensitivity);
    assert_near3(camera.position.raw, -10 / sqrt(2), 10 / sqrt(2), 0, 1e-2);
}

static void a_pan_keeps_the_target_under_the_mouse(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_pan(&camera, 50, 25, 100); /* A half and a quarter of the 20 that it sees. */
    assert_near3(camera.target.raw, -10, 5, 0, CLOSE);
    assert_near3(camera.position.raw, -10, 5, -10, CLOSE);
}

static void an_orthographic_pan_goes_by_the_height(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.projection = PROJECTION_ORTHOGRAPHIC;
    camera_pan(&camera, 50, 0, 100);
    assert_near3(camera.target.raw, -front.height / 2, 0, 0, CLOSE);
}

static void each_click_of_the_wheel_takes_twelve_percent_off(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_zoom(&camera, 2);
    assert_near3(camera.position.raw, 0, 0, -10 * 0.88 * 0.88, CLOSE);
    assert_near(camera.distance, front.distance * 0.88 * 0.88, CLOSE);
    assert_near(camera.height, front.height, 0);
}

static void an_orthographic_zoom_changes_the_height(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.projection = PROJECTION_ORTHOGRAPHIC;
    camera_zoom(&camera, -1);
    assert_near(camera.height, front.height / 0.88, CLOSE);
}

static void a_zoom_never_reaches_a_target_far_from_the_origin(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.target = VEC3(0, 0, 1000);
    camera_zoom(&camera, 500);
    assert_near(camera.target.z - camera.position.z, 1000 * 1e-4, 1e-3);
}

static void framing_makes_the_sphere_touch_the_top_and_the_bottom(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_frame(&camera, (Sphere){.center = VEC3(1, 2, 3), .radius = 2});
    assert_near3(camera.target.raw, 1, 2, 3, CLOSE);
    assert_near3(camera.position.raw, 1, 2, 3 - 2 / sinf(glm_rad(45)), CLOSE);
    assert_near(camera.height, 4, CLOSE);
}

static void flying_is_no_faster_along_a_diagonal(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera_fly(&camera, VEC3(1, 1, 1), 2);
    const double each = 2 * front.speed / sqrt(3);
    assert_near3(camera.target.raw, each, each, each, CLOSE);
    assert_near3(camera.position.raw, each, each, each - 10, CLOSE);
}

static const Player walker = {.speed = 3, .turn_rate = 10};

static void forward_is_where_the_camera_looks(void **unused)
{
    (void)unused;
    Camera camera = front;
    camera.position = VEC3(-10, 5, 0);
    Moment moment = {0};
    player_walk(&moment, &walker, 90, &camera, VEC3(0, 0, 1), 1);
    assert_near3(moment.player_offset.raw, walker.speed, 0, 0, 1e-3);
}

static void the_player_turns_the_short_way_round(void **unused)
{
    (void)unused;
    Moment moment = {0};
    player_walk(&moment, &walker, 350, &front, VEC3(0, 0, 1), 0.1F);
    assert_near(moment.player_yaw_degrees, 10 * (1 - exp(-walker.turn_rate * 0.1)), 1e-3);
}

static void the_keys_for_up_and_down_do_not_walk(void **unused)
{
    (void)unused;
    Moment moment = {0};
    player_walk(&moment, &walker, 0, &front, VEC3(0, 1, 0), 1);
    assert_true(vec3_is_zero(moment.player_offset));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turn_to_the_right_orbits_to_the_left_of_the_target),
        cmocka_unit_test(a_flying_camera_turns_where_it_stands),
        cmocka_unit_test(a_turn_stops_one_degree_short_of_straight_down),
        cmocka_unit_test(a_camera_that_looks_straight_down_turns_from_the_top_of_its_picture),
        cmocka_unit_test(a_pan_keeps_the_target_under_the_mouse),
        cmocka_unit_test(an_orthographic_pan_goes_by_the_height),
        cmocka_unit_test(each_click_of_the_wheel_takes_twelve_percent_off),
        cmocka_unit_test(an_orthographic_zoom_changes_the_height),
        cmocka_unit_test(a_zoom_never_reaches_a_target_far_from_the_origin),
        cmocka_unit_test(framing_makes_the_sphere_touch_the_top_and_the_bottom),
        cmocka_unit_test(flying_is_no_faster_along_a_diagonal),
        cmocka_unit_test(forward_is_where_the_camera_looks),
        cmocka_unit_test(the_player_turns_the_short_way_round),
        cmocka_unit_test(the_keys_for_up_and_down_do_not_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
