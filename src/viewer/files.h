/* The files that a scene can use, for a list to choose from. */
#ifndef VIEWER_FILES_H
#define VIEWER_FILES_H

#include "format/fields.h"

bool file_suits(const char *path, FileUse use); /* By its extension. */

/* For an edit, which then writes it from its file's folder, so that the scene can be moved. */
const char *file_as_json(Arena *arena, const char *path);

typedef struct FolderEntry {
    const char *name, *path;
    bool is_folder;
} FolderEntry;

/* Zeroed is empty. */
typedef struct FolderListing {
    Arena arena;
    const char *folder;         /* With its last slash. */
    ARRAY(FolderEntry) entries; /* "..", the folders, and the files that suit; each by name. */
    bool is_unreadable;
} FolderListing;

/* `folder` may be "" for the working one, and may point into the listing that this replaces. Names
 * that start with a dot are left out. */
void folder_list(FolderListing *listing, const char *folder, FileUse use);
void folder_listing_release(FolderListing *listing);

#endif
