/* Write-back with a safety net: the edited scene must load before anything is written. */
#ifndef LOAD_SAVE_H
#define LOAD_SAVE_H

#include "load/stage.h"

/* On failure there are diagnostics, or else `error` is filled. */
bool save_changes(Loader *loader, const char *path, const Override *changes, size_t count,
                  bool at_source, Diagnostics *diagnostics, Error *error);

#endif
