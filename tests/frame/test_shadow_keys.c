/* When a shadow may be kept from one frame to the next. tests/render checks the pictures. */
#include "frame/frame.h"

#include "support/near.h"
#include "support/stages.h"

#include <stdio.h>

enum { SIDE = 100 };

#define SPOT \
    "{'type': 'spot', 'position': [0.1, 3.3, 0.7], 'direction': [0, -1, 0], 'shadows': true"

static const Stage *load(void **state, const char *light, const char *entities)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'camera': {'position': [0, 0, -10]}, 'lights': [%s], 'entities': [%s]}", light,
             entities);
    return stages_load(state, text);
}

/* Of the last tile. */
static uint64_t key_in(const Stage *stage, Vec3 eye, Moment moment)
{
    Shot shot = {
        .camera = stage->scene.file.camera, .width = SIDE, .height = SIDE, .moment = moment};
    shot.camera.position = eye;
    FrameData *frame = frame_create(stage, &shot, NULL);
    const uint64_t key = frame->shadows.views.items[frame->shadows.views.count - 1].key;
    frame_destroy(frame);
    return key;
}

static uint64_t key_at(const Stage *stage, double time)
{
    return key_in(stage, VEC3(0, 0, -10), (Moment){.time = time});
}

static void a_lamps_shadow_is_kept_as_the_camera_moves(void **state)
{
    const Stage *stage = load(state, SPOT "}", "{'mesh': 'cube'}");
    assert_int_not_equal(key_at(stage, 0), NEVER_KEPT);
    assert_int_equal(key_at(stage, 0), key_in(stage, VEC3(31.7F, 17.3F, -9.1F), (Moment){0}));
}

static void a_cascade_over_the_whole_scene_is_kept_as_the_camera_moves(void **state)
{
    const Stage *stage = load(state, "{'type': 'directional', 'shadows': true}",
                              "{'mesh': 'cube', 'grid': {'count': [11, 11, 11]}}");
    assert_int_equal(key_in(stage, VEC3(0, 0, -90), (Moment){0}),
                     key_in(stage, VEC3(70, 20, -50), (Moment){0}));
}

static void a_shadow_is_kept_while_only_casters_out_of_its_view_spin(void **state)
{
    const Stage *stage = load(
        state, SPOT "}", "{'mesh': 'cube'}, {'mesh': 'sphere', 'position': [0, 9, 0], 'spin': 9}");
    assert_int_equal(key_at(stage, 0), key_at(stage, 1));
}

static void a_shadow_is_kept_while_what_casts_none_spins_in_its_view(void **state)
{
    const Stage *stage = load(
        state, SPOT "}", "{'mesh': 'cube'}, {'mesh': 'sphere', 'cast_shadows': false, 'spin': 9}");
    assert_int_equal(key_at(stage, 0), key_at(stage, 1));
}

static void a_shadow_is_kept_across_an_edit_of_colors(void **state)
{
    const Stage *before = load(state, SPOT "}", "{'mesh': 'cube', 'material': {'diffuse': 1}}");
    const Stage *after =
        load(state, SPOT ", 'intensity': 7}", "{'mesh': 'cube', 'material': {'diffuse': 0.2}}");
    assert_int_equal(key_at(before, 0), key_at(after, 0));
}

static void a_shadow_is_not_kept_as_the_player_walks_or_turns(void **state)
{
    const Stage *stage = load(state, SPOT ", 'range': 5}",
                              "{'mesh': 'cube', 'player': true}, {'mesh': 'plane', 'scale': 50}");
    const Vec3 eye = VEC3(0, 0, -10);
    assert_int_not_equal(key_at(stage, 0), key_in(stage, eye, (Moment){.player_offset.x = 0.1F}));
    assert_int_not_equal(key_at(stage, 0), key_in(stage, eye, (Moment){.player_yaw_degrees = 5}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lamps_shadow_is_kept_as_the_camera_moves),
        cmocka_unit_test(a_cascade_over_the_whole_scene_is_kept_as_the_camera_moves),
        cmocka_unit_test(a_shadow_is_kept_while_only_casters_out_of_its_view_spin),
        cmocka_unit_test(a_shadow_is_kept_while_what_casts_none_spins_in_its_view),
        cmocka_unit_test(a_shadow_is_kept_across_an_edit_of_colors),
        cmocka_unit_test(a_shadow_is_not_kept_as_the_player_walks_or_turns),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
