/* The controller's small parts: the playlist, the filters, a pick, recovery and the editor. */
#include "support/near.h"
#include "viewer/editor.h"
#include "viewer/filters.h"
#include "viewer/notices.h"
#include "viewer/pick.h"
#include "viewer/playlist.h"
#include "viewer/recovery.h"

static void the_playlist_goes_round_at_both_ends(void **unused)
{
    (void)unused;
    Playlist playlist = {0};
    playlist_add(&playlist, "a");
    playlist_add(&playlist, "b");
    playlist_add(&playlist, "c");
    playlist_open(&playlist, playlist_previous(&playlist));
    assert_string_equal(playlist_path(&playlist), "c");
    playlist_open(&playlist, playlist_next(&playlist));
    assert_string_equal(playlist_path(&playlist), "a");
    playlist_release(&playlist);
}

static void opening_the_same_file_again_is_a_new_opening(void **unused)
{
    (void)unused;
    Playlist playlist = {0};
    playlist_open(&playlist, playlist_add(&playlist, "a"));
    playlist_open(&playlist, playlist_next(&playlist));
    assert_int_equal(playlist.opening, 2);
    playlist_release(&playlist);
}

static void one_light_is_solo_at_a_time(void **unused)
{
    (void)unused;
    Filters filters = {0};
    filters_toggle_solo(&filters, "lights.a");
    filters_toggle_solo(&filters, "lights.b");
    assert_string_equal(filters_mask(&filters).solo, "lights.b");
    filters_toggle_solo(&filters, "lights.b");
    assert_null(filters_mask(&filters).solo);
    filters_release(&filters);
}

static void showing_one_thing_again_leaves_the_others_hidden(void **unused)
{
    (void)unused;
    Filters filters = {0};
    filters_toggle_hidden(&filters, "a");
    filters_toggle_hidden(&filters, "b");
    filters_toggle_hidden(&filters, "a");
    const Mask mask = filters_mask(&filters);
    assert_int_equal(mask.hidden_count, 1);
    assert_string_equal(mask.hidden[0], "b");
    filters_release(&filters);
}

static void showing_all_ends_hiding_and_solo_but_not_the_view(void **unused)
{
    (void)unused;
    Filters filters = {.wireframe = true};
    filters_toggle_hidden(&filters, "a");
    filters_toggle_solo(&filters, "b");
    filters_show_all(&filters);
    assert_false(filters_leave_out_any(&filters));
    assert_true(filters_change_view(&filters));
    filters_release(&filters);
}

static void the_colour_view_leaves_the_choice_to_the_scene(void **unused)
{
    (void)unused;
    Override overrides[FILTERS_MAX_OVERRIDES];
    assert_int_equal(filters_overrides(&(Filters){.view = VIEW_COLOR}, overrides), 0);
    assert_int_equal(filters_overrides(&(Filters){.view = VIEW_UV}, overrides), 1);
    assert_string_equal(overrides[0].path, "render.view");
    assert_string_equal(overrides[0].value, "uv");
}

static void the_first_pick_waits_for_its_busy_sign(void **unused)
{
    (void)unused;
    Pick pick = {0};
    assert_false(pick_count_frame(&pick));
    pick_request(&pick, 0, 0, 2);
    assert_true(pick_needs_sign(&pick));
    assert_false(pick_count_frame(&pick));
    assert_true(pick_count_frame(&pick));
}

static void a_pick_after_a_quick_one_needs_no_sign(void **unused)
{
    (void)unused;
    Pick pick = {0};
    pick_finish(&pick, QUICK_SECONDS / 2);
    pick_request(&pick, 0, 0, 2);
    assert_false(pick_needs_sign(&pick));
    assert_true(pick_count_frame(&pick));

    pick_finish(&pick, QUICK_SECONDS * 2);
    pick_request(&pick, 0, 0, 2);
    assert_true(pick_needs_sign(&pick));
}

static const Stage any_stage;

static void a_device_is_restarted_then_spared_the_scene_then_given_up(void **unused)
{
    (void)unused;
    Recovery recovery = {0};
    assert_int_equal(recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 100), REMEDY_RESTART);
    assert_int_equal(recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 101),
                     REMEDY_RESTART_WITHOUT_SCENE);
    assert_int_equal(recovery_choose(&recovery, FAILURE_LOSS, NULL, 102), REMEDY_NONE);
}

static void failures_of_the_device_that_lie_far_apart_do_not_add_up(void **unused)
{
    (void)unused;
    Recovery recovery = {0};
    recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 100);
    const double later = 100 + RELATED_FAILURE_SECONDS + 1;
    assert_int_equal(recovery_choose(&recovery, FAILURE_LOSS, &any_stage, later), REMEDY_RESTART);
}

static void a_changed_scene_gets_one_try_after_a_second_loss(void **unused)
{
    (void)unused;
    Recovery recovery = {0};
    recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 100);
    recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 101);
    assert_true(recovery_admit_stage(&recovery, 102));
    assert_int_equal(recovery_choose(&recovery, FAILURE_LOSS, &any_stage, 103),
                     REMEDY_RESTART_WITHOUT_SCENE);
}

/* Fails on each stage that is admitted, one a second from time 100. Returns how many were. */
static int fail_on_every_stage(Recovery *recovery, Failure failure, int stages)
{
    int admitted = 0;
    for (int second = 100; second < 100 + stages; second++) {
        if (recovery_admit_stage(recovery, second)) {
            recovery_choose(recovery, failure, &any_stage, second);
            admitted++;
        }
    }
    return admitted;
}

static void no_run_of_saves_loses_the_device_six_times_in_a_minute(void **unused)
{
    (void)unused;
    Recovery recovery = {0};
    assert_int_equal(fail_on_every_stage(&recovery, FAILURE_LOSS, 60), 4);
    assert_true(recovery_admit_stage(&recovery, 104 + RELATED_FAILURE_SECONDS));
}

static void a_scene_that_is_only_refused_may_be_changed_at_any_pace(void **unused)
{
    (void)unused;
    Recovery recovery = {0};
    assert_int_equal(fail_on_every_stage(&recovery, FAILURE_OF_A_CALL, 60), 60);
}

/* For line 7 of "/my dir/{line}.json". `expected` has each argument in angle brackets. */
static void assert_editor_runs(const char *command, const char *expected)
{
    Arena arena = {0};
    Text text = {0};
    const char *const *arguments = editor_arguments(&arena, command, "/my dir/{line}.json", 7);
    for (size_t i = 0; arguments[i]; i++) {
        text_format(&text, "<%s>", arguments[i]);
    }
    assert_string_equal(text_string(&text), expected);
    text_release(&text);
    arena_release(&arena);
}

static void the_name_of_a_file_reaches_the_editor_whole_and_unchanged(void **unused)
{
    (void)unused;
    assert_editor_runs("ed  -n{line} {file}", "<ed><-n7></my dir/{line}.json>");
}

static void quotes_keep_a_word_of_the_editor_command_together(void **unused)
{
    (void)unused;
    assert_editor_runs("\"my editor\" {file}", "<my editor></my dir/{line}.json>");
}

static void a_known_editor_is_taken_to_the_line_and_another_to_the_file(void **unused)
{
    (void)unused;
    assert_editor_runs("/bin/code -r", "</bin/code><-r><--goto></my dir/{line}.json:7>");
    assert_editor_runs("cod", "<cod></my dir/{line}.json>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_playlist_goes_round_at_both_ends),
        cmocka_unit_test(opening_the_same_file_again_is_a_new_opening),
        cmocka_unit_test(one_light_is_solo_at_a_time),
        cmocka_unit_test(showing_one_thing_again_leaves_the_others_hidden),
        cmocka_unit_test(showing_all_ends_hiding_and_solo_but_not_the_view),
        cmocka_unit_test(the_colour_view_leaves_the_choice_to_the_scene),
        cmocka_unit_test(the_first_pick_waits_for_its_busy_sign),
        cmocka_unit_test(a_pick_after_a_quick_one_needs_no_sign),
        cmocka_unit_test(a_device_is_restarted_then_spared_the_scene_then_given_up),
        cmocka_unit_test(a_changed_scene_gets_one_try_after_a_second_loss),
        cmocka_unit_test(no_run_of_saves_loses_the_device_six_times_in_a_minute),
        cmocka_unit_test(a_scene_that_is_only_refused_may_be_changed_at_any_pace),
        cmocka_unit_test(failures_of_the_device_that_lie_far_apart_do_not_add_up),
        cmocka_unit_test(the_name_of_a_file_reaches_the_editor_whole_and_unchanged),
        cmocka_unit_test(quotes_keep_a_word_of_the_editor_command_together),
        cmocka_unit_test(a_known_editor_is_taken_to_the_line_and_another_to_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
