/* The selection's form: a label and a widget for each row, under headings that fold. */
#ifndef VIEWER_PANELS_FORM_PANEL_H
#define VIEWER_PANELS_FORM_PANEL_H

#include "edit/history.h"
#include "viewer/panels/choice_picker.h"
#include "viewer/panels/file_picker.h"
#include "viewer/panels/name_field.h"
#include "viewer/selection.h"

/* Zeroed is empty. */
typedef struct FormPanel {
    Form form;
    uint32_t times_set, stages_seen; /* The selection's, when this last looked. */
    double time;                     /* That its rows show. */
    bool is_stale;                   /* The form is built again as soon as no widget is in use. */
    bool reveals_material;           /* The one that was clicked on is then unfolded. */
    bool links_scale;
    Map folding; /* By a heading's label: of those that the user has opened or folded. */

    const Row *picked_for; /* The row of the picker that was last opened; or null. */
    ChoicePicker choices;
    FilePicker files;
    NameTyping naming;
} FormPanel;

typedef struct FormInputs {
    const Selection *selection; /* It has an item. */
    const History *history;
    const char *scene_path;
    double time;
    float view_size;    /* The distance from the camera to its target. */
    bool is_up_to_date; /* The stage shows every edit. */
} FormInputs;

void form_panel_draw(FormPanel *panel, const PanelContext *context, ScreenRect rect,
                     const FormInputs *inputs);
void form_panel_drop_form(FormPanel *panel); /* It would keep an old stage alive. */
void form_panel_release(FormPanel *panel);

#endif
