/* The new text of a scene's files, held in memory until it is written. */
#ifndef EDIT_DRAFTS_H
#define EDIT_DRAFTS_H

#include "scene/document.h"

/* Zeroed is empty. */
typedef struct Drafts {
    Arena arena;
    ARRAY(Draft) files;  /* As a DocumentDesc takes them. */
    ARRAY(Text) on_disk; /* What each of those held when it was read. */
    Map indices;         /* By path. */
    Watch watch;         /* Every file that they were made from. */
} Drafts;

const Draft *drafts_find(const Drafts *drafts, const char *path); /* Null if it has none. */

/* Starts a draft from `start`, the file as it is, unless there is one already. */
void drafts_begin(Drafts *drafts, const Draft *start);
bool drafts_begin_from_disk(Drafts *drafts, const char *path, Error *error);

/* Takes `text` as the new text of a draft that has been begun. */
void drafts_replace(Drafts *drafts, const char *path, Text *text);

Drafts drafts_copy(const Drafts *drafts); /* Of their text as it is now. */
DocumentDesc drafts_describe(const Drafts *drafts, const char *path); /* To load them. */

/* Whether a file that they were made from has changed since, or another Diorama is writing it now.
 * What was read may then have been half written, or on Windows missing. */
bool drafts_were_disturbed(const Drafts *drafts);

typedef enum WriteResult {
    DRAFTS_WRITTEN,
    DRAFTS_OUTDATED, /* Another program changed a file first. Nothing was written. */
    DRAFTS_FAILED,
} WriteResult;

/* Writes every file that differs from its draft, or none: after a failure it puts back those that
 * it wrote, and `error` names any that it could not. */
WriteResult drafts_write(const Drafts *drafts, Error *error);

void drafts_release(Drafts *drafts);

#endif
