/* Write-back: changes values in scene files, and no other byte. */
#ifndef SCENE_EDIT_H
#define SCENE_EDIT_H

#include "scene/document.h"

typedef struct Edit {
    Arena arena;
    const char *path;
    Watch watch;         /* The files as they were when read. */
    ARRAY(Draft) drafts; /* The new text of each file that changes. */
} Edit;

/* Works out the new text, and writes nothing. A value from an include or a "$name" gets an override
 * in the opened file, unless `at_source`. Release `edit` whatever the result. */
bool edit_plan(Edit *edit, const char *path, const Override *changes, size_t count, bool at_source,
               Diagnostics *diagnostics);

/* Refuses if a file has changed since it was read. Check the drafts by loading them first. */
bool edit_write(const Edit *edit, Error *error);
void edit_release(Edit *edit);

/* Writes a value as one line of JSON. Paths of files are restated from `folder`. */
void edit_add_json(Arena *arena, Text *out, const Node *node, const char *folder);

#endif
