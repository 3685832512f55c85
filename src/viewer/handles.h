/* The geometry of the handle that moves the selection: where it stands, which part of it the mouse
 * is on, and what value a drag gives. panels/gizmos.h draws it. */
#ifndef VIEWER_HANDLES_H
#define VIEWER_HANDLES_H

#include "viewer/canvas.h"
#include "viewer/selection.h"

/* An arrow along each axis of the world, and a centre that moves in the plane of the picture. */
typedef enum HandlePart {
    HANDLE_X,
    HANDLE_Y,
    HANDLE_Z,
    HANDLE_CENTER,
    HANDLE_PART_COUNT,
    HANDLE_NO_PART = HANDLE_PART_COUNT,
} HandlePart;

enum { HANDLE_ARROW_POINTS = 70 };

/* It points into no scene, so it lasts through the loads of a drag. */
typedef struct Handle {
    const char *key;       /* The selection's field that it changes. */
    Vec3 value;            /* Of that field. */
    Vec3 origin;           /* In world space. */
    Mat4 value_from_world; /* Turns a movement into a change of the value. */
    double clock;          /* The selection's. */
} Handle;

/* Returns false if the selection, which has been refreshed, has no handle that can be used. */
bool handle_find(const Canvas *canvas, const Selection *selection, Handle *out);
Vec3 handle_tip(const Canvas *canvas, const Handle *handle, HandlePart part);
HandlePart handle_part_at(const Canvas *canvas, const Handle *handle, ScreenPoint mouse);

/* A handle, as it was when the mouse took hold of it. */
typedef struct Grab {
    Handle handle;
    HandlePart part;
    Vec3 point; /* Under the mouse. */
} Grab;

/* Returns whether the mouse is on the handle. */
bool grab_begin(Grab *out, const Canvas *canvas, const Handle *handle, ScreenPoint mouse);
/* Gives the value with the mouse here, rounded to about what can be seen. Returns false if there is
 * none, as when the arrow points at the eye. */
bool grab_value(const Grab *grab, const Canvas *canvas, ScreenPoint mouse, Vec3 *out);

#endif
