/* The panel under the picture, which folds away: the pending change, the problems, the pixel that
 * was clicked on, and the keys. */
#ifndef VIEWER_PANELS_DRAWER_H
#define VIEWER_PANELS_DRAWER_H

#include "viewer/light_match.h"
#include "viewer/notices.h"
#include "viewer/panels/diff_view.h"
#include "viewer/panels/requests.h"
#include "viewer/preferences.h"

typedef struct DrawerInputs {
    const Preferences *preferences;
    const Difference *difference;
    uint32_t differences_seen;
    const Notices *notices;
    const char *explanation; /* Of the pixel; or "". */
    const LightMatch *match; /* Null unless it has a pixel. */
} DrawerInputs;

void drawer_draw(DiffView *diff, const PanelContext *context, ScreenRect rect,
                 const DrawerInputs *inputs);

#endif
