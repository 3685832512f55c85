/* What the inspector draws in the scene: the lights' icons and reach, and the selection's handle.
 */
#ifndef VIEWER_PANELS_GIZMOS_H
#define VIEWER_PANELS_GIZMOS_H

#include "viewer/drag.h"

/* `selection` has been refreshed. */
void gizmos_draw_lights(const Canvas *canvas, const Selection *selection);
/* The part that is held, or else the one under the mouse, is lit. */
void gizmos_draw_handle(const Canvas *canvas, const Selection *selection, const Drag *drag,
                        ScreenPoint mouse, Trace trace);

#endif
