/* Decides when the window may close, so that no change is lost unless the user says so. */
#ifndef VIEWER_CLOSING_H
#define VIEWER_CLOSING_H

#include "viewer/changes.h"

typedef enum CloseWhen { CLOSE_NEVER, CLOSE_ONCE_SAVED, CLOSE_NOW } CloseWhen;

/* Zeroed stays open. */
typedef struct Closing {
    CloseWhen when;
    bool is_asking; /* What to do with the unsaved changes. */
    bool is_blind;  /* The window can no longer draw, and stays open only for a save. */
} Closing;

void closing_request(Closing *closing, const Changes *changes); /* The user closed the window. */

/* The answers to the question. With the first, the caller starts the save. */
void closing_await_save(Closing *closing);
void closing_discard(Closing *closing);
void closing_cancel(Closing *closing);

void closing_note_failed_save(Closing *closing);
void closing_note_blindness(Closing *closing);

bool closing_is_due(const Closing *closing, const Changes *changes);

#endif
