/* What the window has to tell the user. panels/messages.h shows it. */
#ifndef VIEWER_NOTICES_H
#define VIEWER_NOTICES_H

#include "base/diagnostics.h"
#include "base/error.h"

/* Work that ends sooner needs no busy sign. */
#define QUICK_SECONDS 0.3

enum { BUSY_SIGN_BYTES = 80 };

/* Zeroed is empty. */
typedef struct Notices {
    Text problems;        /* Why the picture is not that of the files. Stays until a load. */
    Text warnings;        /* Of the last load. */
    size_t problem_count; /* Its errors and warnings. */
    Text status;          /* Stays until the next click or key. */
    bool status_is_good_news;
    char busy[BUSY_SIGN_BYTES]; /* What the window is waiting for; empty when it is not. */
    bool has_warned;            /* The next load from disk replaces the status, warnings or not. */
    bool has_news;              /* The window needs drawing for them. Whoever draws clears it. */
} Notices;

/* Replaces the status, and prints it on standard error too. */
void notices_say(Notices *notices, const char *format, ...) PRINTF_LIKE(2);
void notices_confirm(Notices *notices, const char *format, ...) PRINTF_LIKE(2); /* As good news. */
/* Adds to the status, and prints likewise. */
void notices_warn(Notices *notices, const Diagnostics *warnings);
void notices_dismiss_status(Notices *notices);

void notices_set_problem(Notices *notices, const char *message);
/* Shows and prints the error, unless a problem shows already. */
void notices_offer_problem(Notices *notices, const Error *error);

typedef struct LoadOutcome {
    const Diagnostics *diagnostics;
    bool from_disk; /* If not, the user changed something, and has seen the warnings before. */
    bool is_new_structure; /* The user has added, moved or removed something. */
    bool has_unsaved_changes;
    bool changes_do_not_fit;
} LoadOutcome;

/* A load's errors become the problems, and its warnings the status. */
void notices_take_load(Notices *notices, const LoadOutcome *outcome);

/* An empty sign takes it down. Returns whether it changed. */
bool notices_set_busy(Notices *notices, const char *sign);

void notices_release(Notices *notices);

#endif
