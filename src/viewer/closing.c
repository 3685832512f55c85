#include "viewer/closing.h"

void closing_request(Closing *closing, const Changes *changes)
{
    /* A window that cannot draw cannot show its question, so closing again is the answer. */
    const bool is_answered = closing->is_asking && closing->is_blind;
    if (changes_are_saving(changes)) {
        closing_await_save(closing);
    } else if (!changes_are_unsaved(changes) || is_answered) {
        closing->when = CLOSE_NOW;
    } else {
        closing->is_asking = true;
    }
}

void closing_await_save(Closing *closing)
{
    if (closing->when != CLOSE_NOW) {
        closing->when = CLOSE_ONCE_SAVED;
    }
}

void closing_discard(Closing *closing)
{
    closing->when = CLOSE_NOW;
}

void closing_cancel(Closing *closing)
{
    closing->is_asking = false;
}

void closing_note_failed_save(Closing *closing)
{
    if (closing->when == CLOSE_ONCE_SAVED && !closing->is_blind) {
        closing->when = CLOSE_NEVER;
    }
}

void closing_note_blindness(Closing *closing)
{
    closing->is_blind = true;
    closing->is_asking = false;
    closing_await_save(closing);
}

bool closing_is_due(const Closing *closing, const Changes *changes)
{
    if (closing->when == CLOSE_ONCE_SAVED) {
        return !changes_are_unsaved(changes);
    }
    return closing->when == CLOSE_NOW;
}
