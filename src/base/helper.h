/* Runs code that we don't own on a user's file, in a child process whose time and memory are
 * limited. A helper is a program of ours that takes one request, replies, and ends. */
#ifndef BASE_HELPER_H
#define BASE_HELPER_H

#include "base/process.h"
#include "base/wire.h"

typedef struct Helper Helper;

/* `program` lies beside ours, or in ../libexec/diorama. A failure shows on the wires. The variable
 * DIORAMA_LIMIT_SCALE multiplies the limits. */
Helper *helper_start(const char *program, ProcessUsage limits);
void helper_allow(Helper *helper, ProcessUsage more);

Wire *helper_request(Helper *helper);
Wire *helper_reply(Helper *helper);

/* Ends the helper and frees it. Returns whether all that was read of its reply arrived. If not, the
 * error is the machine's, or else a sentence about `role`, such as "the importer". */
bool helper_finish(Helper *helper, const char *role, Error *error);

void helpers_cancel(void); /* The program is closing: those that run now or later end at once. */

/* The main function of a helper. */
int helper_serve(void (*serve)(Wire *request, Wire *reply));
void helper_flush(Wire *reply); /* So that what was sent arrives even if a crash follows. */

#endif
