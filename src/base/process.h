/* A child process and the stream of bytes to and from it. One file a platform implements it. */
#ifndef BASE_PROCESS_H
#define BASE_PROCESS_H

#include "base/error.h"

#include <stdio.h>

typedef struct Process Process;

typedef struct ProcessUsage {
    double seconds; /* Of processor time. */
    uint64_t bytes; /* Of memory. */
} ProcessUsage;

extern const char process_program_suffix[]; /* ".exe", or nothing. */

/* The child takes no arguments, prints nowhere, and does not outlive the caller. */
Process *process_start(const char *path, Error *error);

/* Both wait. A read gives at least one byte, or 0 once the child has ended. */
bool process_write(Process *process, const void *bytes, size_t size);
size_t process_read(Process *process, void *bytes, size_t size);

/* These three may be called on a second thread. */
bool process_ends_within(Process *process, double seconds);
ProcessUsage process_usage(const Process *process);
void process_kill(Process *process);

void process_destroy(Process *process); /* Of one that has been killed. */

/* For the child, first thing: gives the streams from and to its parent. A crash is then silent. */
bool process_become_child(FILE **from_parent, FILE **to_parent);

#endif
