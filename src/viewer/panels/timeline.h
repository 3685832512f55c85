/* The strip under the picture: it plays, steps and scrubs the time, and marks the selection's keys.
 */
#ifndef VIEWER_PANELS_TIMELINE_H
#define VIEWER_PANELS_TIMELINE_H

#include "viewer/panels/requests.h"
#include "viewer/viewpoint.h"

typedef struct TimelineInputs {
    const Stage *stage; /* Null leaves it blank. */
    const Viewpoint *viewpoint;
    const double *key_times;
    size_t key_count;
} TimelineInputs;

void timeline_draw(const PanelContext *context, ScreenRect rect, const TimelineInputs *inputs);

#endif
