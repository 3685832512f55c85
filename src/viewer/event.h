/* One thing that the user did, in terms that need no window system. window/input.h makes them. */
#ifndef VIEWER_EVENT_H
#define VIEWER_EVENT_H

#include "viewer/canvas.h"
#include "viewer/keys.h"

typedef enum EventKind {
    EVENT_OTHER, /* It may change what shows, as a resize or typing in a panel does. */
    EVENT_CLOSE,
    EVENT_KEY, /* Pressed or repeated. A modifier by itself is EVENT_OTHER. */
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOTION,
    EVENT_WHEEL,
    EVENT_DROP,
} EventKind;

typedef struct Event {
    EventKind kind;
    ScreenPoint mouse;
    bool panel_has_mouse, panel_has_keys;
    bool ctrl, shift; /* Are held. */

    KeyPress key;        /* For a key. */
    bool is_left_button; /* The one pressed or released; for motion, whether it is held. */
    float right, down;   /* For motion, in points. */
    float wheel_clicks;  /* For the wheel. Above 0 is away from the user. */
    const char *path;    /* For a drop. */
} Event;

#endif
