/* Reads the keys and the mouse: as events for the controller, and as state for the panels. All but
 * input_wake need an open window and its panels. */
#ifndef VIEWER_WINDOW_INPUT_H
#define VIEWER_WINDOW_INPUT_H

#include "viewer/event.h"
#include "viewer/panels/ui.h"

/* Set `pixels_per_point`, and zero the rest. */
typedef struct Input {
    float pixels_per_point;
    UiInput ui;
    /* A frame must come before the next event, so that the quickest click or key is seen. */
    bool needs_frame;
    Text dropped_path;
} Input;

void input_release(Input *input);

/* Takes the next event, if there is one. What it points at lasts until the next call. */
bool input_poll(Input *input, Event *out);
/* The keys that walk and fly, as camera_fly takes them. They are those that are down now, so that
 * movement stops as soon as they are let go. */
Vec3 input_movement(const Input *input);

/* Each sleeps until there is an event, or a call of input_wake. */
void input_wait(void);
void input_wait_at_most(int milliseconds);
void input_wake(void); /* For any thread. */

#endif
