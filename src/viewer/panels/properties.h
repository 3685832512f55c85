/* The panel on the right: the selection's name, what and where it is, and its form. */
#ifndef VIEWER_PANELS_PROPERTIES_H
#define VIEWER_PANELS_PROPERTIES_H

#include "viewer/panels/form_panel.h"

typedef struct PropertiesInputs {
    FormInputs form; /* Its selection may have no item. */
    bool may_edit;
    bool starts_naming; /* In this frame, for a key. */
    bool is_loading;    /* What was just added is on its way. */
} PropertiesInputs;

void properties_draw(FormPanel *panel, const PanelContext *context, ScreenRect rect,
                     const PropertiesInputs *inputs);

#endif
