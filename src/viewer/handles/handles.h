/* The geometry of the selection's handle: its grips, and which of them the mouse is on. grab.h says
 * what dragging one does, and panels/gizmos.h draws them. */
#ifndef VIEWER_HANDLES_HANDLES_H
#define VIEWER_HANDLES_HANDLES_H

#include "viewer/handles/subject.h"
#include "viewer/handles/tool.h"

typedef enum GripKind {
    GRIP_FREE,    /* Moves in the plane of the picture. */
    GRIP_ARROW,   /* Moves along its axis. */
    GRIP_PLANE,   /* Moves along the other two. */
    GRIP_RING,    /* Turns about its axis. */
    GRIP_STRETCH, /* Scales along it. */
    GRIP_GROW,    /* Scales along all three. */
    /* The rest are for one light or camera, whatever the tool. */
    GRIP_AIM,
    GRIP_SIDE, /* Of an area light. Its axis is that of the size. */
    GRIP_RADIUS,
    GRIP_RANGE,
    GRIP_CONE,
} GripKind;

typedef struct Grip {
    GripKind kind;
    int axis;
    Vec3 at;        /* In the world. For a ring, a point of it. */
    Vec3 direction; /* Of unit length: its axis, or the way that it is pulled. */
} Grip;

enum { HANDLE_ARROW_POINTS = 84, MOST_GRIPS = 12 };

/* It points into no scene. */
typedef struct Handle {
    Vec3 origin, axes[3];
    float length; /* Of an arrow, and the radius of a ring, in the world. */
    Grip grips[MOST_GRIPS];
    size_t grip_count;
} Handle;

/* It stands in the middle of what is selected, with the axes of the last. Returns false if none of
 * that can be moved. */
bool handle_find(const Canvas *canvas, const Selection *selection, ToolChoice choice, Handle *out);

const Grip *handle_grip_at(const Canvas *canvas, const Handle *handle,
                           ScreenPoint mouse); /* Or null. */

enum { RING_SEGMENTS = 64 };

Vec3 handle_ring_point(const Handle *handle, const Grip *ring, int segment);
/* The far half of a ring that is seen at a slant is neither drawn nor held. */
bool handle_ring_shows(const Canvas *canvas, const Handle *handle, Vec3 point);

float spot_cone_length(const Canvas *canvas, Vec3 position); /* Of its sides, as they are drawn. */

#endif
