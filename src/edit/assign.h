/* Makes a scene's files say what PATH=VALUE changes would show. Private to this folder. */
#ifndef EDIT_ASSIGN_H
#define EDIT_ASSIGN_H

#include "edit/edit.h"
#include "scene/lookup.h"

typedef struct AssignDesc {
    const char *path; /* Of the opened file. */
    const Override *changes;
    size_t change_count;
    OverrideMode mode;
    const EditLog *log; /* May be null. */
} AssignDesc;

bool assign_apply(Drafts *drafts, const AssignDesc *desc, Diagnostics *diagnostics);

/* What a merged document holds at a PATH. Its text goes in `arena`. */
Snapshot assign_snapshot(Arena *arena, Lookup *lookup, const char *path, OverrideMode mode);

/* Whether the PATH leads through an unnamed item, or ends at one. */
bool assign_goes_by_index(Lookup *lookup, const char *path);

#endif
