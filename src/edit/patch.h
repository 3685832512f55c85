/* The difference between two states of a scene's files, which can be made and undone exactly. */
#ifndef EDIT_PATCH_H
#define EDIT_PATCH_H

#include "edit/drafts.h"

/* One side of a patch: the bytes at its offset, and the hash of the whole file that has them. */
typedef struct PatchSide {
    Text bytes;
    uint64_t file_hash;
} PatchSide;

typedef struct Patch {
    char *path;
    size_t offset;
    PatchSide before, after;
} Patch;

typedef ARRAY(Patch) Patches; /* One for each file that differs. Zeroed is empty. */

/* `later` is `earlier` after some edit. With `backward`, the patches lead from it to `earlier`. */
Patches patches_between(const Drafts *earlier, const Drafts *later, bool backward);

/* Returns false, and changes no text, unless every file is just as the patches expect. */
bool patches_apply(const Patches *patches, bool backward, Drafts *drafts);

void patches_release(Patches *patches);

#endif
