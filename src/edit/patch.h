/* The difference between two states of a scene's files, which can be made and undone exactly. */
#ifndef EDIT_PATCH_H
#define EDIT_PATCH_H

#include "edit/drafts.h"

typedef struct PatchSide {
    Text bytes;         /* Those at the patch's offset. */
    uint64_t file_hash; /* Of the whole file that has them. */
} PatchSide;

/* One range of a file, from a few lines above the first that differs to a few below the last. */
typedef struct Patch {
    char *path;
    size_t offset;
    PatchSide before, after;
} Patch;

typedef ARRAY(Patch) Patches; /* One for each file that differs. Zeroed is empty. */

typedef enum PatchDirection { PATCH_FORWARD, PATCH_BACKWARD } PatchDirection;

/* `later` is `earlier` after some edit. Applying the result in `direction` repeats that edit. */
Patches patches_between(const Drafts *earlier, const Drafts *later, PatchDirection direction);

/* Returns false, and changes no text, unless every file is just as the patches expect. It reads
 * those that have no draft yet. */
bool patches_apply(const Patches *patches, PatchDirection direction, Drafts *drafts);

/* For files that have changed since: looks for the lines that the patches replace. Returns null; or
 * else a file that lacks them, and then changes no text. */
const char *patches_apply_where_found(const Patches *patches, PatchDirection direction,
                                      Drafts *drafts);

void patches_release(Patches *patches); /* They are then empty. */

#endif
