/* The lines that a save would change, with the bytes that differ marked in each. */
#ifndef VIEWER_PANELS_DIFF_VIEW_H
#define VIEWER_PANELS_DIFF_VIEW_H

#include "edit/difference.h"
#include "viewer/ui/widgets.h"

/* Zeroed has shown none. */
typedef struct DiffView {
    uint32_t version;
    Map known_lines; /* The set of those that the last difference changed. */
    size_t newest;   /* The first line that the one before did not. */
    int frames_to_follow;
    float width; /* Of the longest line. */
} DiffView;

/* `version` changes whenever the difference does, and the view then scrolls to what is new. */
void diff_view_draw(DiffView *view, const Kit *kit, ScreenRect rect, const Difference *difference,
                    uint32_t version);
void diff_view_release(DiffView *view);

#endif
