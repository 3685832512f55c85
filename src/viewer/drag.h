/* What the mouse has hold of in the picture, from a press to its release. */
#ifndef VIEWER_DRAG_H
#define VIEWER_DRAG_H

#include "viewer/assignments.h"
#include "viewer/handles.h"

typedef enum DragKind { DRAG_NOTHING, DRAG_CAMERA, DRAG_HANDLE } DragKind;

/* Zeroed holds nothing. */
typedef struct Drag {
    DragKind kind;
    ScreenPoint pressed_at; /* For the camera. */
    Grab grab;              /* For a handle. */
} Drag;

void drag_begin_camera(Drag *drag, ScreenPoint mouse);
/* For a press where the gizmos show. It takes hold of the selection's handle; or else selects the
 * light whose icon is there, and holds nothing; or else takes the camera. */
void drag_begin_among_gizmos(Drag *drag, const Canvas *canvas, Selection *selection,
                             ScreenPoint mouse);

/* Whether a release here makes it a click in the picture: the camera has hardly been dragged. */
bool drag_is_click(const Drag *drag, ScreenPoint mouse);
/* For a held handle: adds the selection's value with the mouse here, if it has one. */
void drag_move_handle(const Drag *drag, const Canvas *canvas, const Selection *selection,
                      ScreenPoint mouse, Assignments *out);

void drag_end(Drag *drag);
void drag_end_if(Drag *drag, DragKind kind);

#endif
