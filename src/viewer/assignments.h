/* New values for a scene, as a widget, a handle or "Keep view" gives them to changes_apply. */
#ifndef VIEWER_ASSIGNMENTS_H
#define VIEWER_ASSIGNMENTS_H

#include "base/geometry.h"
#include "base/memory.h"
#include "format/track.h"

/* What a value means for the field's keys. viewer/keying.h turns that into plain text. */
typedef enum KeyWish {
    KEY_IF_KEYED, /* In a track, it becomes a key. Anywhere else it is the value. */
    KEY_ADD,      /* It becomes a key, of a new track if need be. */
    KEY_REMOVE,   /* The key goes. If it was the last, this is the value. */
} KeyWish;

typedef struct Assignment {
    const char *path; /* A PATH. */
    const char *json; /* "null" takes the value out. */
    KeyWish wish;
    const char *track_path; /* Where the field's track is written, if it is inherited; or null. */
    double clock;           /* Added to the time, for a key. */
} Assignment;

/* Zeroed is empty. */
typedef struct Assignments {
    Arena arena;
    ARRAY(Assignment) list;
} Assignments;

void assignments_add_at(Assignments *assignments, const char *path, const char *json); /* Copies. */

/* Each sets or removes `key` in the object at the PATH `owner`, and copies what it is given. */
void assignments_add(Assignments *assignments, const char *owner, const char *key,
                     const char *json);
void assignments_add_number(Assignments *assignments, const char *owner, const char *key,
                            float value);
void assignments_add_vector(Assignments *assignments, const char *owner, const char *key,
                            Vec3 value);
void assignments_add_removal(Assignments *assignments, const char *owner, const char *key);

Assignment *assignments_last(Assignments *assignments); /* There must be one. */
/* For the last that was added. `track` is the field's, or null. */
void assignments_wish(Assignments *assignments, KeyWish wish, const Track *track);

void assignments_release(Assignments *assignments);

#endif
