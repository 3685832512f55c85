/* Reads the keys and the mouse: as events for the controller, and as state for the panels. All but
 * input_wake need an open window and its panels. */
#ifndef VIEWER_WINDOW_INPUT_H
#define VIEWER_WINDOW_INPUT_H

#include "viewer/event.h"
#include "viewer/ui/ui.h"

typedef struct Input {
    const ScreenSize *size; /* The window's, which may change. */
    bool takes_text;
    bool has_lost_focus;
    UiInput ui;
    /* A frame must come before the next event, so that the quickest click or key is seen. */
    bool needs_frame;
    Text dropped_path;
} Input;

void input_init(Input *input, const ScreenSize *size);
void input_release(Input *input); /* Accepts a zeroed one. */

/* Call after each frame of the panels. An input method, such as a Korean one, keeps the keys that
 * it turns into text. So text is taken only at a field. */
void input_follow_panels(Input *input);

/* Takes the next event, if there is one. What it points at lasts until the next call. */
bool input_poll(Input *input, Event *out);
/* The keys that walk and fly, as camera_fly takes them. They are those that are down now, so that
 * movement stops as soon as they are let go. */
Vec3 input_movement(const Input *input);

/* Sleeps until there is an event or a call of input_wake, and for a tenth of a second at most. */
void input_wait(void);
void input_wake(void); /* For any thread. */

#endif
