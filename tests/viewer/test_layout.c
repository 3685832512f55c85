/* Where the panels and the picture lie. */
#include "viewer/layout.h"

#include "support/near.h"

static float area_of(ScreenRect rect)
{
    return rect_width(rect) * rect_height(rect);
}

static bool overlap(ScreenRect a, ScreenRect b)
{
    return fminf(a.right, b.right) > fmaxf(a.left, b.left) &&
           fminf(a.bottom, b.bottom) > fmaxf(a.top, b.top);
}

static Layout first_layout(uint32_t width, uint32_t height, float pixels_per_point)
{
    const Preferences preferences = preferences_of_first_run();
    return layout_make(
        (ScreenSize){.width = width, .height = height, .pixels_per_point = pixels_per_point},
        &preferences, true);
}

static void
the_parts_fill_a_window_of_any_size_and_leave_the_picture_a_third_each_way(void **unused)
{
    (void)unused;
    for (uint32_t height = 1; height < 2000; height = height * 3 / 2 + 1) {
        const uint32_t width = height * 16 / 9;
        const Layout layout = first_layout(width, height, 1.5F);
        const ScreenRect parts[] = {layout.menu_bar, layout.tree,      layout.toolbar,
                                    layout.picture,  layout.timeline,  layout.properties,
                                    layout.drawer,   layout.status_bar};
        float area = 0;
        for (size_t i = 0; i < COUNT_OF(parts); i++) {
            area += area_of(parts[i]);
            for (size_t earlier = 0; earlier < i; earlier++) {
                assert_false(overlap(parts[i], parts[earlier]));
            }
        }
        assert_near(area, width * height, 0);
        assert_true(3 * rect_width(layout.picture) >= (float)width);
        assert_true(3 * rect_height(layout.picture) >= (float)height);
    }
}

static void a_folded_drawer_gives_its_room_to_the_picture(void **unused)
{
    (void)unused;
    Preferences folded = preferences_of_first_run();
    folded.shows_drawer = false;
    const Layout layout = layout_make(
        (ScreenSize){.width = 1280, .height = 720, .pixels_per_point = 1}, &folded, true);
    assert_near(layout.picture.bottom,
                first_layout(1280, 720, 1).picture.bottom + folded.drawer_height, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            the_parts_fill_a_window_of_any_size_and_leave_the_picture_a_third_each_way),
        cmocka_unit_test(a_folded_drawer_gives_its_room_to_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
