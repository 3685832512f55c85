#include "viewer/layout.h"

#include <math.h>

enum { MENU_BAR_POINTS = 30, TOOLBAR_POINTS = 34, TIMELINE_POINTS = 34, STATUS_BAR_POINTS = 24 };

#define PANELS_SHARE (2.0F / 3) /* The most that they take of the window, each way. */

/* What sizes in points are multiplied by, so that together they fit the panels' share. */
static float fitting_scale(float points, uint32_t window_pixels, float pixels_per_point)
{
    return fminf(pixels_per_point, PANELS_SHARE * (float)window_pixels / fmaxf(points, 1));
}

Layout layout_make(ScreenSize size, const Preferences *preferences, bool has_timeline)
{
    Layout layout = {0};
    ScreenRect rest = {.right = (float)size.width, .bottom = (float)size.height};
    const float timeline = has_timeline ? TIMELINE_POINTS : 0;
    if (!preferences->shows_panels) {
        const float down = fitting_scale(timeline, size.height, size.pixels_per_point);
        layout.timeline = rect_cut_bottom(&rest, floorf(timeline * down));
        layout.picture = rest;
        return layout;
    }

    const float bars =
        MENU_BAR_POINTS + TOOLBAR_POINTS + timeline + DRAWER_BAR_POINTS + STATUS_BAR_POINTS;
    const float down = fitting_scale(bars, size.height, size.pixels_per_point);
    const float spare_height = fmaxf(PANELS_SHARE * (float)size.height - bars * down, 0);
    const float body = fmaxf(preferences->drawer_height, LOWEST_DRAWER_POINTS) * down;
    const float drawer =
        DRAWER_BAR_POINTS * down + (preferences->shows_drawer ? fminf(body, spare_height) : 0);

    const float tree = fmaxf(preferences->tree_width, NARROWEST_PANEL_POINTS);
    const float properties = fmaxf(preferences->properties_width, NARROWEST_PANEL_POINTS);
    const float across = fitting_scale(tree + properties, size.width, size.pixels_per_point);

    layout.menu_bar = rect_cut_top(&rest, floorf(MENU_BAR_POINTS * down));
    layout.status_bar = rect_cut_bottom(&rest, floorf(STATUS_BAR_POINTS * down));
    layout.properties = rect_cut_right(&rest, floorf(properties * across));
    layout.drawer = rect_cut_bottom(&rest, floorf(drawer));
    layout.tree = rect_cut_left(&rest, floorf(tree * across));
    layout.toolbar = rect_cut_top(&rest, floorf(TOOLBAR_POINTS * down));
    layout.timeline = rect_cut_bottom(&rest, floorf(timeline * down));
    layout.picture = rest;
    return layout;
}
