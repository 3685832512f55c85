/* The states that unsaved and saved changes lead through, and the drafts that get from one to
 * another. Revisions form a tree, since undoing a saved change and making a new one branches.
 *
 * A revision remembers the text that its changes made, so undo and redo give back the very same
 * bytes. Where a file has been edited elsewhere since, the changes are made again on the new text,
 * and follow what was renamed there.
 * What cannot be undone by setting values, such as a move, is undone where its lines are now.
 */
#ifndef EDIT_REVISION_H
#define EDIT_REVISION_H

#include "edit/edit.h"

typedef struct Revision {
    Shared shared;
    Arena arena;
    const struct Revision *parent; /* Null for the files as they were opened. */
    size_t depth;                  /* The count of its ancestors. */
    const EditOp *ops;             /* From the parent to this. */
    size_t op_count;
    /* What its changes did when they were last made. It is the one part that changes, and belongs
     * to the one thread that follows routes. */
    struct Outcome *outcome;
} Revision;

/* Copies the changes, and keeps a reference to `parent`, which may be null. Let go of the result
 * with shared_release. */
const Revision *revision_create(const Revision *parent, const EditOp *changes, size_t count);

/* The making, or the undoing, of one revision's changes. */
typedef struct Move {
    const Revision *revision;
    bool undoes;
} Move;

typedef ARRAY(Move) Route;

/* Undoes up to the ancestor that the two share, and then goes down to `to`. It borrows the
 * revisions. Release it with free(items). */
Route route_between(const Revision *from, const Revision *to);

/* Makes the drafts at a route's end, from files that are at its start. `mode` is for the changes
 * that have never been saved. Returns false after reporting why it cannot. */
bool route_follow(const Route *route, const char *path, OverrideMode mode, Drafts *drafts,
                  Diagnostics *diagnostics);

/* Once it has been followed: describes each value that was also changed elsewhere, and returns
 * whether there was any. A conflict is described only once. */
bool route_take_conflicts(const Route *route, Text *out);

void route_note_saved(const Route *route); /* Its drafts have been written. */

#endif
