/* The panel on the left: the scene's items as a tree, to select, hide and drag onto each other.
 * Only the rows that show are drawn. */
#ifndef VIEWER_PANELS_TREE_H
#define VIEWER_PANELS_TREE_H

#include "edit/history.h"
#include "viewer/filters.h"
#include "viewer/outline.h"
#include "viewer/panels/requests.h"
#include "viewer/selection.h"

typedef enum TreeDrag { TREE_AT_REST, TREE_PRESSED, TREE_DRAGGING } TreeDrag;

/* Zeroed is empty. */
typedef struct Tree {
    Outline outline;
    uint32_t stages_seen; /* The selection's, when the outline was listed. */
    bool is_stale;
    uint64_t revealed; /* Stands for the selection that it last scrolled to. */
    TreeDrag drag;
    ScreenPoint pressed_at;
    bool opens_menu;
    ScreenRect menu_anchor;
} Tree;

typedef struct TreeInputs {
    const Filters *filters;
    const History *history;
    bool starts_search; /* In this frame, for a key. */
} TreeInputs;

/* It is empty unless the selection has a stage. A click sets the selection, as does a search for a
 * copy's name. */
void tree_draw(Tree *tree, const PanelContext *context, ScreenRect rect, const TreeInputs *inputs,
               Selection *selection);
void tree_release(Tree *tree);

#endif
