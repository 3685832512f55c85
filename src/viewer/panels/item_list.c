#include "viewer/panels/item_list.h"

#include "viewer/panels/widgets.h"

#include <stdlib.h>

/* What draws each row. */
typedef struct RowContext {
    const ItemList *list;
    const ItemListInputs *inputs;
    Selection *selection;
} RowContext;

static void find_matches(ItemList *list, const Items *items)
{
    list->shown.count = 0;
    for (size_t i = 0; i < items->all.count; i++) {
        const Item *item = &items->all.items[i];
        if (item_matches(item, list->search)) {
            ARRAY_PUSH(list->shown, item);
        }
    }
}

static void search(ItemList *list, const Scene *scene, Selection *selection)
{
    find_matches(list, &selection->items);
    if (list->shown.count == 0 && selection_set_copy_name(selection, scene, list->search)) {
        ARRAY_PUSH(list->shown, selection->item);
    }
}

static void add_label(Text *out, const Item *item, const ItemListInputs *inputs)
{
    if (item->kind == ITEM_FILE) {
        text_add(out, "include ");
    }
    text_add(out, item->path);
    if (item->kind == ITEM_ENTITY && item->placement->count > 1) {
        text_format(out, " x %u", item->placement->count);
    }
    if (filters_is_hidden(inputs->filters, item->path)) {
        text_add(out, " (hidden)");
    }
    if (filters_is_solo(inputs->filters, item->path)) {
        text_add(out, " (solo)");
    }
    if (history_touches(inputs->history, item->path)) {
        text_add(out, " *");
    }
}

static void draw_row(void *context, size_t index)
{
    const RowContext *row = context;
    const Item *item = row->list->shown.items[index];
    Text label = {0};
    add_label(&label, item, row->inputs);
    const bool is_selected = item == row->selection->item;
    if (ui_selectable(label.data, is_selected)) {
        selection_set_path(row->selection, row->inputs->scene, item->path);
    }
    widget_trace(row->inputs->trace, item->path);
    text_release(&label);
}

void item_list_draw(ItemList *list, const ItemListInputs *inputs, Selection *selection)
{
    if (list->times_listed != selection->times_listed) {
        list->times_listed = selection->times_listed;
        find_matches(list, &selection->items);
    }
    if (ui_input("search", list->search, sizeof list->search)) {
        search(list, inputs->scene, selection);
    }
    widget_trace(inputs->trace, "search");
    RowContext context = {.list = list, .inputs = inputs, .selection = selection};
    ui_list("items", inputs->height, list->shown.count, draw_row, &context);
}

void item_list_release(ItemList *list)
{
    free(list->shown.items);
}
