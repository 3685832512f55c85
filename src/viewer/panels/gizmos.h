/* What the panels draw in the scene: icons for lights and cameras, the selection's handle, and the
 * frame guide. */
#ifndef VIEWER_PANELS_GIZMOS_H
#define VIEWER_PANELS_GIZMOS_H

#include "viewer/handles/drag.h"
#include "viewer/ui/widgets.h"

/* A selected light also shows its shape, and how far it reaches. */
void gizmos_draw_icons(const Canvas *canvas, const Selection *selection);

/* Darkens all but a frame of this aspect, which has this share of the picture's height. */
void gizmos_draw_frame_guide(const Kit *kit, const Canvas *canvas, float aspect, float share);

/* The grip that is held, or else the one under the mouse, is lit. */
void gizmos_draw_handle(const Kit *kit, const Canvas *canvas, const Handle *handle,
                        const Drag *drag);

#endif
