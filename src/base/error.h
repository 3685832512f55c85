/* How a failure is reported, throughout the program.
 *
 * Bad input and a failing machine are errors. A broken promise between two of our own functions is
 * an assert, which no input may reach. Running out of memory is neither: see base/memory.h.
 *
 * A function that can fail returns false or null, and says why in one of two ways:
 *
 *   Error        It stops at its first failure, and one sentence describes that: a file cannot be
 *                written, or a device is lost. It fills the caller's Error, which may be
 *                uninitialised, and leaves that alone when it succeeds.
 *   Diagnostics  It reads a text that a user wrote, so there may be many errors and warnings, each
 *                with a place. It adds them to the caller's Diagnostics, and fails only if it has
 *                added an error. See base/diagnostics.h.
 *
 * The code that finds a failure does not print it. Its callers hand it up, and may put context in
 * front of the message, until it reaches the command or the window, which shows it once. Where a
 * failure has been shown before it gets there, as diagnostics are, error_fill_reported says so.
 * Ask the functions below about an Error, and never judge it by its message.
 *
 * A failure leaves the outputs as they were, and nothing to release, unless the function's header
 * says otherwise. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/text.h"

/* Whose fault a failure is. The values are the program's exit statuses. */
typedef enum Fault {
    FAULT_NONE = 0,
    FAULT_INPUT = 1,   /* A file is wrong, or a check has failed. */
    FAULT_USAGE = 2,   /* The command line is wrong. */
    FAULT_MACHINE = 3, /* The disk, the device or the system has failed. */
} Fault;

enum { ERROR_MESSAGE_BYTES = 1024 }; /* A longer message is cut short. */

/* Zeroed is no failure. Name the members in an initialiser. */
typedef struct Error {
    Fault fault;
    bool is_reported;                  /* The user has been told of it already. */
    char message[ERROR_MESSAGE_BYTES]; /* In lower case, with no full stop. */
} Error;

/* The arguments may include the error's own message, to put context around it. */
void error_fill(Error *error, Fault fault, const char *format, ...) PRINTF_LIKE(3);

/* Fills `error` and is false, so that a function can return it. */
#define FAIL(...) (error_fill(__VA_ARGS__), false)

/* Records a failure that the user has been told of already, so only its fault is left to act on. */
void error_fill_reported(Error *error, Fault fault);

/* Whether it holds a failure that the user has yet to be told of. */
bool error_needs_report(const Error *error);

#endif
