#include "viewer/panels/splitters.h"

#include <math.h>

enum { SPLITTER_POINTS = 4 };

/* Returns whether the mouse holds it. */
static bool draw_splitter(const Kit *kit, ScreenRect rect, const char *name)
{
    ui_begin_panel(name, rect, COLOR_BAR);
    const UiTouch touch = widget_touch(kit, rect, name);
    ui_fill(rect, touch.is_under_mouse || touch.is_held ? COLOR_ACCENT : UI_CLEAR, 0);
    ui_end_panel();
    return touch.is_held;
}

/* Of a panel whose edge is so many pixels from the middle of its splitter. */
static float points_for(const Kit *kit, float pixels, float least)
{
    return fmaxf(roundf(pixels / kit->window.pixels_per_point + SPLITTER_POINTS / 2.0F), least);
}

void splitters_draw(const Kit *kit, Layout *layout, Preferences *preferences)
{
    const float width = kit_pixels(kit, SPLITTER_POINTS);
    const ScreenPoint mouse = kit->input->mouse;
    if (draw_splitter(kit, rect_cut_right(&layout->tree, width), "edge of the tree")) {
        preferences->tree_width = points_for(kit, mouse.x, NARROWEST_PANEL_POINTS);
    }
    if (draw_splitter(kit, rect_cut_left(&layout->properties, width), "edge of the properties")) {
        preferences->properties_width =
            points_for(kit, layout->properties.right - mouse.x, NARROWEST_PANEL_POINTS);
    }
    const bool holds_drawer =
        draw_splitter(kit, rect_cut_top(&layout->drawer, width), "edge of the drawer");
    if (holds_drawer && preferences->shows_drawer) {
        const float bars = kit_pixels(kit, DRAWER_BAR_POINTS);
        preferences->drawer_height =
            points_for(kit, layout->drawer.bottom - mouse.y - bars, LOWEST_DRAWER_POINTS);
    }
}
