/* A grip that the mouse holds, and the values that dragging it gives. They are rounded to about
 * what can be seen, and a number that hardly changes keeps its digits. */
#ifndef VIEWER_HANDLES_GRAB_H
#define VIEWER_HANDLES_GRAB_H

#include "viewer/assignments.h"
#include "viewer/handles/handles.h"

/* A subject as it was at the press. */
typedef struct Held {
    Subject subject;
    const char *path;
    Vec3 last_rotation; /* The next is the nearest to this, so that angles go on past 180. */
} Held;

/* Zeroed holds nothing. */
typedef struct Grab {
    Arena arena;
    ARRAY(Held) held;
    Handle handle;
    Grip grip;
    ScreenPoint pressed_at, last_mouse;
    float turned_degrees; /* So far, for a ring. */
} Grab;

/* Returns whether the mouse is on the selection's handle. */
bool grab_begin(Grab *out, const Canvas *canvas, const Selection *selection, ToolChoice choice,
                ScreenPoint mouse);

typedef enum Snapping { SNAP_NOT, SNAP_TO_STEPS } Snapping;

/* Adds the values with the mouse here, if there are any: a plane that is seen edge-on gives none.
 */
void grab_move(Grab *grab, const Canvas *canvas, ScreenPoint mouse, Snapping snapping,
               Assignments *out);

void grab_release(Grab *grab);

#endif
