/* The panel on the left: saving, the list of what the scene holds, and the selection. */
#ifndef VIEWER_PANELS_INSPECTOR_H
#define VIEWER_PANELS_INSPECTOR_H

#include "viewer/actions.h"
#include "viewer/changes.h"
#include "viewer/frame_meter.h"
#include "viewer/panels/form_panel.h"
#include "viewer/panels/item_list.h"
#include "viewer/viewpoint.h"

/* Zeroed is ready. */
typedef struct Inspector {
    ItemList list;
    FormPanel form;
} Inspector;

typedef struct InspectorInputs {
    const Stage *stage;
    const Changes *changes;
    const Filters *filters;
    const Viewpoint *viewpoint;
    const FrameMeter *meter;
    const UiInput *ui;
    float width, height; /* In pixels. */
    Trace trace;
} InspectorInputs;

/* Returns what the user asked for in this frame, and adds to `out` the values that were changed.
 * `selection` has been refreshed, and may be set. */
Action inspector_draw(Inspector *inspector, const InspectorInputs *inputs, Selection *selection,
                      Assignments *out);
void inspector_release(Inspector *inspector);

#endif
