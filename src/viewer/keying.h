/* Turns the values that the user gives into keys, where a field is keyed or is to be. The result
 * is the whole new track, of which an edit then writes only what differs. */
#ifndef VIEWER_KEYING_H
#define VIEWER_KEYING_H

#include "scene/document.h"
#include "viewer/assignments.h"

double key_time(double time); /* As a new key would have it, in whole milliseconds. */

/* The key that the user would take to be at this time, as an index; or -1. */
int64_t track_key_at(const Track *track, double time);

typedef struct Keying {
    const Document *shown;
    const Assignments *unloaded; /* Those made since that was loaded, which it lacks. */
    double time;
} Keying;

/* Adds the assignment to `out` as a plain one. Returns whether it changes keys. */
bool keying_resolve(const Keying *keying, const Assignment *assignment, Assignments *out);

#endif
