/* Write-back with a safety net: the edited scene must load before anything is written. */
#ifndef STAGE_SAVE_H
#define STAGE_SAVE_H

#include "edit/edit.h"
#include "stage/stage.h"

/* Makes the drafts of a save from the files as they are now. Returns false after reporting why not.
 * It is called again if another program writes one of the files first. */
typedef bool (*MakeDrafts)(void *context, Drafts *drafts, Diagnostics *diagnostics);

/* On failure `error` is filled, and the diagnostics may say more. */
bool save_scene(Loader *loader, const char *path, MakeDrafts make, void *context,
                Diagnostics *diagnostics, Error *error);

#endif
