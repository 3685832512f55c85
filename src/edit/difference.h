/* What a save would change, as lines for a person to read. */
#ifndef EDIT_DIFFERENCE_H
#define EDIT_DIFFERENCE_H

#include "edit/drafts.h"

typedef enum DiffLineKind {
    DIFF_FILE, /* Its name. */
    DIFF_KEPT,
    DIFF_REMOVED,
    DIFF_ADDED,
    DIFF_GAP, /* Stands for lines that are left out. */
} DiffLineKind;

typedef struct DiffLine {
    DiffLineKind kind;
    uint32_t number;  /* From 1: in the old text if it is removed, and else in the new one. */
    const char *text; /* Printable. A very long line is cut down to where it changed. */
    /* The bytes of `text` in which it differs from the line that it replaces, or is replaced by. */
    uint32_t changed_from, changed_to;
} DiffLine;

/* Zeroed is empty. */
typedef struct Difference {
    Arena arena;
    ARRAY(DiffLine) lines;
    size_t added_count, removed_count; /* With those past the 2,000 lines that it keeps. */
} Difference;

Difference difference_of(const Drafts *drafts); /* From what their files hold. */
void difference_release(Difference *difference);

#endif
