/* Where each panel and the picture lie in the window. No two overlap.
 *
 *     menu bar
 *     tree | toolbar  | properties
 *          | picture  |
 *          | timeline |
 *     drawer          |
 *     status bar
 *
 * Places in the window are in pixels. Sizes are in points, which are as large on every display: a
 * dense one has more pixels to the point. */
#ifndef VIEWER_LAYOUT_H
#define VIEWER_LAYOUT_H

#include "viewer/preferences.h"
#include "viewer/screen.h"

/* The second has the splitter too, and is all that is left of the drawer when it is folded away. */
enum { TAB_HEIGHT_POINTS = 28, DRAWER_BAR_POINTS = 32 };
enum { NARROWEST_PANEL_POINTS = 150, LOWEST_DRAWER_POINTS = 60 };

/* What does not show is empty. The picture has at least one pixel, and its edges are whole. */
typedef struct Layout {
    ScreenRect menu_bar, tree, toolbar, picture, timeline, properties, drawer, status_bar;
} Layout;

/* In a small window the panels give way, so that the picture keeps a third of it each way. */
Layout layout_make(ScreenSize size, const Preferences *preferences, bool has_timeline);

#endif
