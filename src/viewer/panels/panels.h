/* Lays out the panels of a frame. It gives each the parts of the controller that it reads, hands
 * back what the user asked of it, and collects the triangles for the renderer. */
#ifndef VIEWER_PANELS_PANELS_H
#define VIEWER_PANELS_PANELS_H

#include "viewer/controller.h"
#include "viewer/panels/inspector.h"

typedef struct Panels {
    Trace trace;
    float pixels_per_point; /* That the font was made for. */
    Inspector inspector;
    Overlay overlay; /* Of the last frame. */
} Panels;

void panels_init(Panels *panels, float pixels_per_point, Trace trace);
void panels_release(Panels *panels); /* Accepts a zeroed one. */

/* `seconds` is since the last frame, and above 0. */
void panels_draw(Panels *panels, Controller *controller, const FrameMeter *meter, const UiInput *ui,
                 float seconds);

#endif
