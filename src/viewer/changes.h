/* The user's changes to the opened scene, and how far their saving has got.
 *
 * It only keeps the account. The caller loads `history.current` whenever that has moved, and runs
 * the saves. Undo, redo and revert are those of edit/history.h. */
#ifndef VIEWER_CHANGES_H
#define VIEWER_CHANGES_H

#include "edit/history.h"
#include "viewer/assignments.h"
#include "viewer/notices.h"

typedef enum SaveState {
    SAVE_IDLE,
    SAVE_RUNNING,
    SAVE_RUNNING_AND_WANTED_AGAIN,
} SaveState;

/* Zeroed has no scene yet. */
typedef struct Changes {
    History history;
    uint32_t gesture; /* Changes with the same number are undone together. */
    OverrideMode mode;
    SaveState save;
    ARRAY(Override) overrides; /* Those of --set that no change has taken the place of. */
} Changes;

/* Starts afresh, for another scene; only the mode is kept. The overrides' text is borrowed. */
void changes_open(Changes *changes, const Override *overrides, size_t override_count);
void changes_release(Changes *changes);

/* What is changed from now on is undone apart from what was changed before. */
void changes_begin_gesture(Changes *changes);
/* `shown` is the document on the screen. The user is told of each override that gives way. */
void changes_apply(Changes *changes, const Assignments *assignments, const Document *shown,
                   Notices *notices);
/* The same for operations of any kind, which are undone together and apart from all else. */
void changes_record(Changes *changes, const EditOp *ops, size_t count, const Document *shown,
                    Notices *notices);

void changes_toggle_at_source(Changes *changes);

bool changes_are_unsaved(const Changes *changes); /* Also while a save runs. */
bool changes_are_saving(const Changes *changes);

/* Each returns whether the caller must now start a save of `history.current`. Only one runs at a
 * time. `saved` is what that one wrote, or null if it failed. */
bool changes_ask_for_save(Changes *changes);
bool changes_finish_save(Changes *changes, const Revision *saved);

#endif
