/* An edit is an operation that produces text: it turns the drafts of a scene's files into new ones,
 * which resolve to what the same overrides would show. It changes no other byte, and no file. */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "edit/drafts.h"
#include "scene/override.h"

/* What a scene holds at one PATH, as JSON; "null" for nothing. */
typedef struct Snapshot {
    const char *value; /* As a change that puts it back would give it. */
    /* All that has to stay the same for the PATH to mean the same. An unnamed item is known only by
     * its index, which an edit elsewhere can shift, so inside one this is the whole item. */
    const char *context;
} Snapshot;

/* Records what each changed PATH held before and after, for undo and for noticing a conflict. The
 * caller gives both arrays room for one snapshot a change. */
typedef struct EditLog {
    Arena *arena; /* For their text. */
    Snapshot *before, *after;
} EditLog;

typedef struct EditDesc {
    const char *path; /* Of the opened file. */
    const Override *changes;
    size_t change_count;
    OverrideMode mode;
    const EditLog *log; /* May be null. */
} EditDesc;

/* Returns false after reporting why the changes cannot be made; the drafts are then of no use. That
 * the result is a valid scene is for a load of the drafts to say. */
bool edit_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics);

#endif
