/* What the panels share: their colours, and widgets that tell a test where they are. */
#ifndef VIEWER_PANELS_WIDGETS_H
#define VIEWER_PANELS_WIDGETS_H

#include "viewer/panels/ui.h"
#include "viewer/trace.h"

#define COLOR_RED 0xff7878ffU
#define COLOR_AMBER 0xff40b8ffU
#define COLOR_GREY 0xffb0a8a0U
#define COLOR_DIM 0xff706860U
#define COLOR_WHITE 0xffffffffU

void widget_trace(Trace trace, const char *name); /* Gives the last widget's rectangle. */
bool widget_button(Trace trace, const char *label, const char *help);

typedef struct Checkbox {
    const char *label, *help;
    bool is_on;
} Checkbox;

/* Returns whether the user toggled it. */
bool widget_checkbox(Trace trace, Checkbox checkbox);

#endif
