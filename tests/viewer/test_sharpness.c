/* When the window draws with fewer pixels, and how many fewer. */
#include "viewer/sharpness.h"

#include "support/near.h"

#define NOW 100.0

static Sharpness steering_after(double seconds_for_sharp_picture)
{
    Sharpness sharpness = {0};
    sharpness_note_picture(&sharpness, SHARP, seconds_for_sharp_picture);
    sharpness_note_steering(&sharpness, NOW);
    return sharpness;
}

static void a_quick_picture_stays_sharp(void **unused)
{
    (void)unused;
    const Sharpness sharpness = steering_after(0.07);
    assert_int_equal(sharpness_choose(&sharpness, NOW), SHARP);
}

static void a_picture_that_is_nine_times_too_slow_gets_a_third_of_its_width(void **unused)
{
    (void)unused;
    const Sharpness sharpness = steering_after(0.35); /* For 25 frames a second. */
    assert_int_equal(sharpness_choose(&sharpness, NOW), 3);
}

static void even_the_slowest_picture_keeps_a_sixth_of_its_width(void **unused)
{
    (void)unused;
    Sharpness sharpness = steering_after(60);
    assert_int_equal(sharpness_choose(&sharpness, NOW), 6);
    sharpness_note_picture(&sharpness, 6, 9);
    sharpness_note_picture(&sharpness, 6, 9);
    assert_int_equal(sharpness_choose(&sharpness, NOW), 6);
}

static void rough_pictures_that_stay_slow_get_rougher(void **unused)
{
    (void)unused;
    Sharpness sharpness = steering_after(0.35);
    sharpness_note_picture(&sharpness, 3, 0.2);
    assert_int_equal(sharpness_choose(&sharpness, NOW), 3);
    sharpness_note_picture(&sharpness, 3, 0.2);
    assert_int_equal(sharpness_choose(&sharpness, NOW), 4);
}

static void a_sharp_picture_is_owed_once_the_steering_has_stopped(void **unused)
{
    (void)unused;
    Sharpness sharpness = steering_after(0.35);
    sharpness_note_picture(&sharpness, 3, 0.04);
    assert_false(sharpness_is_owed(&sharpness, NOW + 0.1));
    assert_true(sharpness_is_owed(&sharpness, NOW + 0.5));
    assert_int_equal(sharpness_choose(&sharpness, NOW + 0.5), SHARP);
    sharpness_note_picture(&sharpness, SHARP, 0.35);
    assert_false(sharpness_is_owed(&sharpness, NOW + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quick_picture_stays_sharp),
        cmocka_unit_test(a_picture_that_is_nine_times_too_slow_gets_a_third_of_its_width),
        cmocka_unit_test(even_the_slowest_picture_keeps_a_sixth_of_its_width),
        cmocka_unit_test(rough_pictures_that_stay_slow_get_rougher),
        cmocka_unit_test(a_sharp_picture_is_owed_once_the_steering_has_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
