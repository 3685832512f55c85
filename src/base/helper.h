/* Runs code that we don't own on a user's file, in a child process whose time and memory are
 * limited. A helper is a program of ours that takes one request, replies, and ends. */
#ifndef BASE_HELPER_H
#define BASE_HELPER_H

#include "base/process.h"
#include "base/wire.h"

typedef struct Helper Helper;

/* Start one, send its request, read its reply, and then always finish it.
 *
 * `program` lies beside ours, or in ../libexec/diorama. It never returns null: a failure shows on
 * the wires, and in helper_finish. The variable DIORAMA_LIMIT_SCALE multiplies the limits. */
Helper *helper_start(const char *program, ProcessUsage limits);
void helper_allow(Helper *helper, ProcessUsage more); /* Raises its limits. */

Wire *helper_request(Helper *helper);
Wire *helper_reply(Helper *helper);

/* Ends the helper and frees it. Returns whether all that was read of its reply arrived. If not, the
 * error is the machine's, or else a sentence about `role`, such as "the importer". */
bool helper_finish(Helper *helper, const char *role, Error *error);

void helpers_cancel(void); /* The program is closing: those that run now or later end at once. */

/* The main function of a helper. Returns its exit status. */
int helper_serve(void (*serve)(Wire *request, Wire *reply));
void helper_flush(Wire *reply); /* So that what was sent arrives even if a crash follows. */

#endif
