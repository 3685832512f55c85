/* The rows of the tree, whatever draws them: a scene's items, but for those inside one that is
 * folded. A model's parts cost nothing until it is opened. */
#ifndef VIEWER_OUTLINE_H
#define VIEWER_OUTLINE_H

#include "viewer/items.h"

typedef struct OutlineRow {
    Item item;         /* A folder has only the kind of what it holds. */
    const char *title; /* Of a folder; null for any other row. */
    uint32_t depth;
    bool has_children, is_open;
} OutlineRow;

enum { SEARCH_BYTES = 128 };

/* Zeroed is empty, with the folders open and all else folded. */
typedef struct Outline {
    ARRAY(OutlineRow) rows;
    char search[SEARCH_BYTES]; /* With one, the rows are all that match it, and no others. */
    Map folding;               /* By key: of the rows that have been opened or folded. */
} Outline;

/* The rows point into the stage. Call it again after any change. */
void outline_list(Outline *outline, const Stage *stage);
void outline_release(Outline *outline);

void outline_toggle(Outline *outline, const OutlineRow *row);

/* Opens all that the item is in, and lists again. Returns its row; or the count, if it has none. */
size_t outline_reveal(Outline *outline, const Stage *stage, const Item *item);

/* Whether `search` is part of its label, or with a dot in it, of its PATH. ASCII case is ignored.
 */
bool outline_matches(const Item *item, const char *search);

#endif
