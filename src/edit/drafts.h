/* The new text of a scene's files, held in memory until it is written. */
#ifndef EDIT_DRAFTS_H
#define EDIT_DRAFTS_H

#include "scene/document.h"
#include "syntax/splice.h"

typedef struct DraftTexts {
    Text original; /* What the file held when it was read. */
    Text edited;
} DraftTexts;

/* Zeroed is empty. */
typedef struct Drafts {
    Arena arena;
    ARRAY(Draft) files;      /* As a DocumentDesc takes them. They borrow the edited texts. */
    ARRAY(DraftTexts) texts; /* One for each of those. */
    Map indices;             /* Into both arrays, by path. */
    Watch watch;             /* Every file that they were made from. */
    const Buffers *buffers;  /* Borrowed, and read in place of files. The caller may set it. */
} Drafts;

/* Null if it has none. It is valid until another draft is begun. */
const Draft *drafts_find(const Drafts *drafts, const char *path);
Draft drafts_original(const Drafts *drafts, size_t index); /* One of the files, as it was read. */

bool drafts_differ(const Drafts *drafts, size_t index); /* From that. */

/* Each starts a draft from a copy of the file as it is, unless there is one already. */
void drafts_begin(Drafts *drafts, const Draft *start);
void drafts_begin_from_source(Drafts *drafts, const Source *source);
bool drafts_begin_from_disk(Drafts *drafts, const char *path, Error *error);

/* Takes over `text`, and leaves it empty, as the new text of a draft that has been begun. */
void drafts_replace(Drafts *drafts, const char *path, Text *text);

/* Applies them. Their sources were read from these drafts, or from files that have none yet. */
void drafts_splice(Drafts *drafts, Splices *splices);

Drafts drafts_copy(const Drafts *drafts); /* Of their text as it is now. */

/* To load the scene at `path` with these in place of its files. It borrows them. */
DocumentDesc drafts_describe(const Drafts *drafts, const char *path);

/* Whether a file that they were made from has changed since, or another Diorama is writing it now.
 * What was read may then have been half written, or on Windows missing. */
bool drafts_were_disturbed(const Drafts *drafts);

typedef enum WriteResult {
    DRAFTS_WRITTEN,
    DRAFTS_OUTDATED, /* Another program changed a file first. Nothing was written. */
    DRAFTS_FAILED,
} WriteResult;

/* Writes every file that differs from its draft, or none: after a failure it puts back those that
 * it wrote, and `error` names any that it could not. It fills `error` unless they are written. */
WriteResult drafts_write(const Drafts *drafts, Error *error);

void drafts_release(Drafts *drafts); /* They are then empty, and may be used again. */

#endif
