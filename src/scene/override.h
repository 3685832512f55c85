/* Applies PATH=VALUE to a merged document. This is what a change means: --set draws the result, and
 * an edit makes the files say it. */
#ifndef SCENE_OVERRIDE_H
#define SCENE_OVERRIDE_H

#include "scene/document.h"

typedef enum OverrideMode {
    OVERRIDE_HERE,      /* A "$name" on the way becomes a copy of its value, which then changes. */
    OVERRIDE_AT_SOURCE, /* The named value itself changes. */
} OverrideMode;

Override override_copy(Arena *arena, const Override *override); /* Of one that has no node. */

/* Marks what it changes as edited or overridden. What it removes is only marked, and stays in the
 * tree until merge_finish. Returns false after reporting a PATH that leads nowhere. */
bool overrides_apply(Document *document, const Override *overrides, size_t count, OverrideMode mode,
                     Diagnostics *diagnostics);

#endif
