/* The middle of the inspector: a search field, and the scene's items that match it. */
#ifndef VIEWER_PANELS_ITEM_LIST_H
#define VIEWER_PANELS_ITEM_LIST_H

#include "edit/history.h"
#include "viewer/filters.h"
#include "viewer/selection.h"

enum { SEARCH_BYTES = 128 };

/* Zeroed is empty. */
typedef struct ItemList {
    char search[SEARCH_BYTES];
    ARRAY(const Item *) shown; /* Among the selection's, while `times_listed` is still its own. */
    uint32_t times_listed;
} ItemList;

typedef struct ItemListInputs {
    const Scene *scene;
    const Filters *filters;
    const History *history;
    float height; /* In pixels. */
    Trace trace;
} ItemListInputs;

/* `selection` has been refreshed. A click on an item sets it, as does a search for a copy's name.
 */
void item_list_draw(ItemList *list, const ItemListInputs *inputs, Selection *selection);
void item_list_release(ItemList *list);

#endif
