/* What the mouse has hold of in the picture, from a press to its release. */
#ifndef VIEWER_HANDLES_DRAG_H
#define VIEWER_HANDLES_DRAG_H

#include "viewer/handles/grab.h"

typedef enum DragKind { DRAG_NOTHING, DRAG_CAMERA, DRAG_HANDLE } DragKind;

/* Zeroed holds nothing. */
typedef struct Drag {
    DragKind kind;
    ScreenPoint pressed_at; /* For the camera. */
    Grab grab;              /* For a handle. */
} Drag;

void drag_begin_camera(Drag *drag, ScreenPoint mouse);

typedef struct Press {
    ScreenPoint mouse;
    ToolChoice tool;
    Choosing choosing;
    bool may_edit;
} Press;

/* For a press where the gizmos show. It takes hold of the selection's handle; or else selects the
 * light or the camera whose icon is there, and holds nothing; or else takes the view. */
void drag_begin_among_gizmos(Drag *drag, const Canvas *canvas, Selection *selection, Press press);

/* Whether a release here makes it a click in the picture: the camera has hardly been dragged. */
bool drag_is_click(const Drag *drag, ScreenPoint mouse);

void drag_end(Drag *drag); /* It then owns nothing. */
void drag_end_if(Drag *drag, DragKind kind);

#endif
