#include "viewer/panels/widgets.h"

void widget_trace(Trace trace, const char *name)
{
    const UiRect rect = ui_last_rect();
    trace_line(trace, "widget %.0f %.0f %.0f %.0f %s", rect.left, rect.top, rect.right, rect.bottom,
               name);
}

bool widget_button(Trace trace, const char *label, const char *help)
{
    const bool is_pressed = ui_button(label);
    widget_trace(trace, label);
    ui_help(help);
    return is_pressed;
}

bool widget_checkbox(Trace trace, Checkbox checkbox)
{
    const bool is_toggled = ui_checkbox(checkbox.label, &checkbox.is_on);
    widget_trace(trace, checkbox.label);
    ui_help(checkbox.help);
    return is_toggled;
}
