/* The undo list of one opened scene. It outlives a save, and reads no file. */
#ifndef EDIT_HISTORY_H
#define EDIT_HISTORY_H

#include "edit/revision.h"

/* It holds a reference to each of the three. */
typedef struct History {
    const Revision *current; /* What the user sees. */
    const Revision *newest;  /* Where redo leads: `current`, or one that follows from it. */
    const Revision *saved;   /* What the files hold. */
    uint32_t gesture;        /* The one that made `current`; 0 if none may add to it. */
} History;

void history_init(History *history);
void history_release(History *history); /* Accepts a zeroed one. */

/* Records PATH=VALUE, and copies both. The changes of one gesture, such as a drag, are undone
 * together. Gestures are numbered from 1. */
void history_change(History *history, uint32_t gesture, const char *path, const char *json);
void history_record(History *history, uint32_t gesture, EditOp op); /* The same, for any kind. */

/* Each returns whether it changed `current`. */
bool history_undo(History *history);
bool history_redo(History *history);
bool history_revert(History *history); /* Goes to what the files hold. */

void history_note_saved(History *history, const Revision *revision);
size_t history_unsaved_count(const History *history); /* Of gestures made or undone. */
/* Whether an unsaved value is at this PATH, or inside it. */
bool history_touches(const History *history, const char *path);

#endif
