/* New values for a scene, as a widget, a handle or "Keep view" gives them to changes_apply. */
#ifndef VIEWER_ASSIGNMENTS_H
#define VIEWER_ASSIGNMENTS_H

#include "base/geometry.h"
#include "base/memory.h"

typedef struct Assignment {
    const char *path; /* A PATH. */
    const char *json; /* "null" takes the value out. */
} Assignment;

/* Zeroed is empty. */
typedef struct Assignments {
    Arena arena;
    ARRAY(Assignment) list;
} Assignments;

/* Each sets or removes `key` in the object at the PATH `owner`, and copies what it is given. */
void assignments_add(Assignments *assignments, const char *owner, const char *key,
                     const char *json);
void assignments_add_number(Assignments *assignments, const char *owner, const char *key,
                            float value);
void assignments_add_vector(Assignments *assignments, const char *owner, const char *key,
                            Vec3 value);
void assignments_add_removal(Assignments *assignments, const char *owner, const char *key);

void assignments_release(Assignments *assignments);

#endif
