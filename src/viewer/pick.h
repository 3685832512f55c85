/* A click in the picture that has not been answered yet.
 *
 * Answering may hold the window up while pipelines are built, so it waits until a busy sign is on
 * the screen, unless the last answer was quick. */
#ifndef VIEWER_PICK_H
#define VIEWER_PICK_H

#include "viewer/selection.h"

/* Zeroed is none. */
typedef struct Pick {
    bool is_waiting;
    uint32_t x, y; /* In the picture. */
    Choosing choosing;
    uint32_t frames_to_wait;
    bool last_was_quick;
} Pick;

/* `sign_frames` is how many frames a busy sign takes to show. */
void pick_request(Pick *pick, uint32_t x, uint32_t y, uint32_t sign_frames);
bool pick_needs_sign(const Pick *pick);
/* Call after each frame. Returns whether the click may be answered now. */
bool pick_count_frame(Pick *pick);

void pick_finish(Pick *pick, double seconds_taken);
void pick_cancel(Pick *pick);

#endif
