/* Write-back with a safety net: the edited scene must load before anything is written. */
#ifndef STAGE_SAVE_H
#define STAGE_SAVE_H

#include "edit/edit.h"
#include "stage/stage.h"

typedef struct SaveDesc {
    const char *path; /* Of the opened file. */
    void *context;
    /* Makes the drafts from the files as they are now. Returns false after reporting why not. It is
     * called again if another program writes one of the files first. */
    bool (*make)(void *context, Drafts *drafts, Diagnostics *diagnostics);
    /* Null selects drafts_write. */
    WriteResult (*write)(void *context, const Drafts *drafts, Error *error);
} SaveDesc;

/* On failure `error` is filled, and the diagnostics may say more. */
bool save_scene(Loader *loader, const SaveDesc *desc, Diagnostics *diagnostics, Error *error);

#endif
