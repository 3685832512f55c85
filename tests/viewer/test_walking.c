/* The player's path does not depend on the frame rate. */
#include "viewer/navigation.h"

#include "support/near.h"

static const Camera behind = {.position = {{0, 2, -8}}, .up = {{0, 1, 0}}};
static const Player walker = {.speed = 5, .turn_rate = 10};

static Moment walk_left_for_a_second(int frame_count)
{
    Moment moment = {0};
    for (int i = 0; i < frame_count; i++) {
        player_walk(&moment, &walker, 0, &behind, VEC3(-1, 0, 0), 1.0F / (float)frame_count);
    }
    return moment;
}

static void the_angle_left_to_turn_falls_exponentially(void **unused)
{
    (void)unused;
    const Moment moment = walk_left_for_a_second(10);
    assert_near(moment.player_yaw_degrees, -90 * (1 - exp(-walker.turn_rate)), 0.01);
}

static void the_player_goes_a_little_forward_while_it_turns(void **unused)
{
    (void)unused;
    const Moment moment = walk_left_for_a_second(10);
    assert_true(moment.player_offset.x < -0.8F * walker.speed);
    assert_true(moment.player_offset.z > 0);
}

static void the_player_arrives_at_the_same_place_at_any_frame_rate(void **unused)
{
    (void)unused;
    const Moment slow = walk_left_for_a_second(10);
    const Moment fast = walk_left_for_a_second(240);
    assert_near(glms_vec3_distance(slow.player_offset, fast.player_offset), 0, 0.005);
}

static void the_walk_blends_in_and_out_in_a_fifth_of_a_second(void **unused)
{
    (void)unused;
    Moment moment = {0};
    player_blend_clips(&moment, VEC3(1, 0, 0), 0.1F);
    assert_near(moment.walk_share, 0.5, 1e-6);
    player_blend_clips(&moment, VEC3(0, 0, 1), 1);
    player_blend_clips(&moment, VEC3(0, 0, 0), 0.05F);
    assert_near(moment.walk_share, 0.75, 1e-6);
    assert_near(moment.walk_time, 1.15, 1e-6);
    player_blend_clips(&moment, VEC3(0, 0, 0), 1);
    assert_near(moment.walk_time, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_angle_left_to_turn_falls_exponentially),
        cmocka_unit_test(the_player_goes_a_little_forward_while_it_turns),
        cmocka_unit_test(the_player_arrives_at_the_same_place_at_any_frame_rate),
        cmocka_unit_test(the_walk_blends_in_and_out_in_a_fifth_of_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
