/* The lower part of the inspector: a widget for each row of the selection's form. */
#ifndef VIEWER_PANELS_FORM_PANEL_H
#define VIEWER_PANELS_FORM_PANEL_H

#include "edit/history.h"
#include "viewer/form.h"
#include "viewer/panels/ui.h"
#include "viewer/selection.h"

/* Zeroed is empty. */
typedef struct FormPanel {
    Form form;
    uint32_t times_set, times_listed; /* The selection's, when this last looked. */
    double time;                      /* That its rows show. */
    bool is_stale;                    /* The form is built again as soon as no widget is in use. */
    bool reveals_material;            /* The one that was clicked on is then unfolded. */
} FormPanel;

typedef struct FormInputs {
    const Stage *stage;
    const Selection *selection; /* It has an item. */
    const History *history;
    const UiInput *ui;
    double time;
    float view_size; /* The distance from the camera to its target. */
    Trace trace;
} FormInputs;

/* Adds to `out` what the user changed in this frame. */
void form_panel_draw(FormPanel *panel, const FormInputs *inputs, Assignments *out);
void form_panel_release(FormPanel *panel); /* It may be drawn again afterwards. */

#endif
