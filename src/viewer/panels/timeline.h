/* The panel along the bottom: it plays, steps and scrubs the time, and marks the selection's keys.
 */
#ifndef VIEWER_PANELS_TIMELINE_H
#define VIEWER_PANELS_TIMELINE_H

#include "viewer/actions.h"
#include "viewer/panels/ui.h"
#include "viewer/trace.h"
#include "viewer/viewpoint.h"

typedef struct TimelineInputs {
    const Stage *stage;
    const Viewpoint *viewpoint;
    const double *key_times;
    size_t key_count;
    const UiInput *ui;
    UiRect area;
    Trace trace;
} TimelineInputs;

Action timeline_draw(const TimelineInputs *inputs); /* Returns what the user asked for. */

#endif
