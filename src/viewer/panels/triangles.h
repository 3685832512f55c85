/* Ends a frame of the panels, and puts its triangles in the form that the renderer takes. */
#ifndef VIEWER_PANELS_TRIANGLES_H
#define VIEWER_PANELS_TRIANGLES_H

#include "render/post/overlay.h"
#include "viewer/screen.h"

void triangles_collect(Overlay *overlay, ScreenSize size);
GpuRect rect_within_window(ScreenRect rect, ScreenSize size);

#endif
