/* What the passing of time does in the window: the loop, a moving camera, and the ruler. */
#include "support/near.h"
#include "support/stages.h"
#include "viewer/ruler.h"
#include "viewer/viewpoint.h"

#define CLOSE 1e-4
#define SQUARE 1.0F /* An aspect. */
#define NO_KEYS VEC3(0, 0, 0)

#define GROWING(repeat) \
    "'entities': [{'mesh': 'cube', 'scale': {'keys': [[0, 1], [8, 2]], 'repeat': '" repeat "'}}]"
#define DOLLY "{'camera': {'position': {'keys': [[0, [0, 0, -10]], [8, [0, 0, -2]]]}}}"

static Viewpoint played_for(const Stage *stage, float seconds)
{
    Viewpoint viewpoint = {0};
    viewpoint_open(&viewpoint, stage, SQUARE, 0);
    viewpoint_advance(&viewpoint, stage, NO_KEYS, seconds);
    return viewpoint;
}

static void what_plays_once_starts_again(void **state)
{
    assert_near(played_for(stages_load(state, "{" GROWING("once") "}"), 9).moment.time, 1, CLOSE);
}

static void what_repeats_by_itself_runs_on(void **state)
{
    assert_near(played_for(stages_load(state, "{" GROWING("loop") "}"), 9).moment.time, 9, CLOSE);
}

static void a_stated_duration_is_looped(void **state)
{
    const Stage *stage = stages_load(state, "{'render': {'duration': 2}, " GROWING("loop") "}");
    assert_near(played_for(stage, 5).moment.time, 1, CLOSE);
}

static void the_user_may_turn_the_loop_off(void **state)
{
    const Stage *stage = stages_load(state, "{" GROWING("once") "}");
    Viewpoint viewpoint = played_for(stage, 0);
    viewpoint_toggle_loop(&viewpoint, stage);
    viewpoint_advance(&viewpoint, stage, NO_KEYS, 9);
    assert_near(viewpoint.moment.time, 9, CLOSE);
}

static void the_view_rides_a_keyed_camera(void **state)
{
    assert_near(played_for(stages_load(state, DOLLY), 3).camera.position.z, -7, CLOSE);
}

static void it_stays_where_the_user_takes_it_until_it_is_reset(void **state)
{
    const Stage *stage = stages_load(state, DOLLY);
    Viewpoint viewpoint = played_for(stage, 0);
    viewpoint_zoom(&viewpoint, 1);
    viewpoint_advance(&viewpoint, stage, NO_KEYS, 3);
    assert_near(viewpoint.camera.position.z, -10 * 0.88, CLOSE);
    viewpoint_reset_camera(&viewpoint, stage, SQUARE);
    viewpoint_advance(&viewpoint, stage, NO_KEYS, 1);
    assert_near(viewpoint.camera.position.z, -6, CLOSE);
}

static void the_ruler_has_room_after_the_last_key_unless_the_duration_is_stated(void **state)
{
    assert_near(ruler_length(stages_load(state, "{" GROWING("once") "}")), 10, CLOSE);
    assert_near(ruler_length(stages_load(state, "{'render': {'duration': 2}}")), 2, CLOSE);
}

static void the_mouse_gives_a_round_time_or_that_of_a_key_nearby(void **unused)
{
    (void)unused;
    const Ruler ruler = {.length = 5, .left = 100, .right = 400};
    const double key = 1.2345;
    assert_near(ruler_time_at(&ruler, 100 + 76, &key, 1, 4), key, 0);
    assert_near(ruler_time_at(&ruler, 100 + 82, &key, 1, 4), 1.36, 1e-9);
    assert_near(ruler_time_at(&ruler, 999, &key, 1, 4), 5, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_plays_once_starts_again),
        cmocka_unit_test(what_repeats_by_itself_runs_on),
        cmocka_unit_test(a_stated_duration_is_looped),
        cmocka_unit_test(the_user_may_turn_the_loop_off),
        cmocka_unit_test(the_view_rides_a_keyed_camera),
        cmocka_unit_test(it_stays_where_the_user_takes_it_until_it_is_reset),
        cmocka_unit_test(the_ruler_has_room_after_the_last_key_unless_the_duration_is_stated),
        cmocka_unit_test(the_mouse_gives_a_round_time_or_that_of_a_key_nearby),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
