#include "viewer/panels/tree.h"

#include "viewer/panels/emblems.h"
#include "viewer/panels/menus.h"

#include <math.h>

enum { TREE_ROW_POINTS = 22, INDENT_POINTS = 14, SEARCH_BAR_POINTS = 34, DRAG_START_POINTS = 6 };
enum { DEEPEST_INDENT = 8 }; /* A skeleton goes deeper than a panel is wide. */

/* One row, as it is being drawn. */
typedef struct RowView {
    Tree *tree;
    const PanelContext *context;
    const TreeInputs *inputs;
    Selection *selection;
    const OutlineRow *row;
    const char *path; /* A folder's is its title. */
    ScreenRect rect;
} RowView;

static void add_detail(Text *out, const RowView *view)
{
    const Item *item = &view->row->item;
    const bool is_found_by_search = view->tree->outline.search[0] != '\0';
    const Placement *holder = item->kind == ITEM_ENTITY ? item->placement->parent : item->placement;
    if (item->kind == ITEM_ENTITY && item->placement->copies->count > 1) {
        text_format(out, "× %u ", item->placement->copies->count);
    } else if (item->kind == ITEM_LIGHT && item->light->def->copies.count > 1) {
        text_format(out, "× %u ", item->light->def->copies.count);
    }
    if (item->kind == ITEM_LIGHT && item->light->def->parent) {
        text_format(out, "on %s ", item->light->def->parent);
    } else if (is_found_by_search && holder) {
        const Item above = item_of_entity(holder);
        text_format(out, "in %s ", item_label(&above));
    }
    if (filters_is_solo(view->inputs->filters, view->path)) {
        text_add(out, "alone");
    }
}

/* By the file or by an eye, its own or one above it. */
static bool is_out_of_picture(const Item *item)
{
    if (item->kind == ITEM_LIGHT) {
        return !item->light->def->enabled;
    }
    const PartDef *part = item->kind == ITEM_PART ? item->record : NULL;
    return item->placement && (!item->placement->visible || (part && !part->visible));
}

static void draw_label(const RowView *view, ScreenRect rect)
{
    const Kit *kit = view->context->kit;
    const OutlineRow *row = view->row;
    if (row->title) {
        draw_text(kit, rect, (TextLook){.style = FONT_BOLD, .color = COLOR_LABEL}, row->title);
        return;
    }
    const Item *item = &row->item;
    const bool is_out = is_out_of_picture(item);
    Emblem emblem = emblem_of_item(item);
    emblem.color = is_out ? COLOR_DIM : emblem.color;
    draw_emblem(kit, rect_cut_left(&rect, kit_pixels(kit, ICON_POINTS)), emblem);
    rect_cut_left(&rect, kit_pixels(kit, GAP_POINTS + 2));

    TextLook look = item_is_users_own(item) && !item->name ? LABEL_TEXT : PLAIN_TEXT;
    if (history_touches(view->inputs->history, view->path)) {
        look.color = COLOR_AMBER;
    }
    look.color = is_out ? COLOR_DIM : look.color;
    look.keeps_end = true;
    const char *label = item_label(item);
    if (ui_mouse_is_in(rect) && text_width(kit, look.style, label) > rect_width(rect)) {
        show_tooltip(kit, NULL, label);
    }
    const float width = draw_text(kit, rect, look, label);
    rect_cut_left(&rect, width + kit_pixels(kit, GAP_POINTS + 2));
    Text detail = {0};
    add_detail(&detail, view);
    draw_text(kit, rect, DIM_TEXT, text_string(&detail));
    text_release(&detail);
}

static bool part_button(const RowView *view, ScreenRect rect, const char *what, Button look)
{
    Text name = {0};
    text_format(&name, "%s %s", what, view->path);
    look.name = name.data;
    const bool was_clicked = widget_button(view->context->kit, rect, &look);
    text_release(&name);
    return was_clicked;
}

static void draw_eye(const RowView *view, ScreenRect rect)
{
    const bool is_hidden = filters_is_hidden(view->inputs->filters, view->path);
    const Button eye = {.icon = is_hidden ? ICON_CLOSED_EYE : ICON_EYE,
                        .color = is_hidden || ui_mouse_is_in(view->rect) ? COLOR_TEXT : COLOR_DIM,
                        .heading = is_hidden ? "Show" : "Hide",
                        .help = "For now only; this is never saved."};
    if (part_button(view, rect, "eye of", eye)) {
        requests_add(view->context->requests,
                     (Action){.kind = ACTION_TOGGLE_HIDDEN, .path = view->path});
    }
}

static void toggle(const RowView *view)
{
    outline_toggle(&view->tree->outline, view->row);
    view->tree->is_stale = true;
}

static void follow_drag(const RowView *view, UiTouch touch)
{
    Tree *tree = view->tree;
    const Kit *kit = view->context->kit;
    const ScreenPoint mouse = kit->input->mouse;
    if (touch.was_pressed) {
        tree->drag = TREE_PRESSED;
        tree->pressed_at = mouse;
    }
    const float moved = hypotf(mouse.x - tree->pressed_at.x, mouse.y - tree->pressed_at.y);
    if (touch.is_held && tree->drag == TREE_PRESSED && moved > kit_pixels(kit, DRAG_START_POINTS)) {
        tree->drag = TREE_DRAGGING;
        if (!selection_has(view->selection, &view->row->item)) {
            selection_set_path(view->selection, view->path);
        }
    }
}

static void take_touch(const RowView *view, UiTouch touch)
{
    Tree *tree = view->tree;
    const UiInput *input = view->context->kit->input;
    const Item *item = &view->row->item;
    if (view->row->title) {
        if (touch.was_clicked) {
            toggle(view);
        }
        return;
    }
    follow_drag(view, touch);
    if (touch.was_clicked && tree->drag != TREE_DRAGGING) {
        selection_choose(view->selection, view->path,
                         input->shift || input->ctrl ? CHOOSE_ALSO : CHOOSE_ALONE);
    }
    if (touch.was_right_clicked) {
        if (!selection_has(view->selection, item)) {
            selection_set_path(view->selection, view->path);
        }
        const ScreenPoint at = input->mouse;
        tree->menu_anchor = (ScreenRect){.left = at.x, .top = at.y, .right = at.x, .bottom = at.y};
        tree->opens_menu = true;
    }
}

/* An entity takes what is dragged as a child, and a folder takes it out of its parent. */
static void take_drop(const RowView *view)
{
    const Kit *kit = view->context->kit;
    const OutlineRow *row = view->row;
    const Item *dragged = view->selection->item;
    if (view->tree->drag != TREE_DRAGGING || !dragged || !ui_mouse_is_in(view->rect)) {
        return;
    }
    const bool takes_it =
        row->title ? row->item.kind == dragged->kind
                   : row->item.kind == ITEM_ENTITY && !selection_has(view->selection, &row->item);
    if (!takes_it) {
        return;
    }
    ui_frame(view->rect, COLOR_ACCENT, kit_pixels(kit, CORNER_POINTS), kit_pixels(kit, 1));
    if (!kit->input->buttons[UI_BUTTON_LEFT]) {
        requests_add(view->context->requests,
                     (Action){.kind = ACTION_REPARENT, .path = row->title ? NULL : view->path});
    }
}

static void draw_background(const RowView *view)
{
    const Item *item = &view->row->item;
    const Selection *selection = view->selection;
    if (!view->row->title && selection_has(selection, item)) {
        const bool is_last = item_key(item) == item_key(selection->item);
        draw_box(view->context->kit, view->rect, is_last ? COLOR_SELECTED : COLOR_ALSO_SELECTED);
    } else if (ui_mouse_is_in(view->rect)) {
        draw_box(view->context->kit, view->rect, COLOR_HOVER);
    }
}

static void draw_row(const RowView *view)
{
    const Kit *kit = view->context->kit;
    const OutlineRow *row = view->row;
    draw_background(view);
    ScreenRect rest = view->rect;
    rect_cut_left(&rest, kit_pixels(kit, (float)(MIN(row->depth, DEEPEST_INDENT) * INDENT_POINTS)));
    const ScreenRect arrow = rect_cut_left(&rest, kit_pixels(kit, ICON_POINTS + 2));
    const Button fold = {.icon = row->is_open ? ICON_UNFOLDED : ICON_FOLDED, .color = COLOR_LABEL};
    if (row->has_children && part_button(view, arrow, "arrow of", fold)) {
        toggle(view);
    }
    if (!row->title && item_can_hide(&row->item)) {
        draw_eye(view, rect_cut_right(&rest, rect_height(rest) + kit_pixels(kit, 2)));
    }
    draw_label(view, rest);
    const UiTouch touch = widget_touch(kit, rest, view->path);
    take_touch(view, touch);
    take_drop(view);
}

/* Lists the rows again if need be. Returns the row to scroll to, or SIZE_MAX. */
static size_t follow_selection(Tree *tree, const Selection *selection)
{
    const uint64_t wanted = selection->item ? item_key(selection->item) + selection->times_set : 0;
    const bool reveals = selection->item && wanted != tree->revealed;
    const bool is_stale = tree->is_stale || tree->stages_seen != selection->stages_seen;
    tree->revealed = wanted;
    tree->stages_seen = selection->stages_seen;
    tree->is_stale = false;
    if (!selection->stage) {
        tree->outline.rows.count = 0;
    } else if (reveals) {
        return outline_reveal(&tree->outline, selection->stage, selection->item);
    } else if (is_stale) {
        outline_list(&tree->outline, selection->stage);
    }
    return SIZE_MAX;
}

static void draw_rows(RowView view, ScreenRect rect)
{
    const Kit *kit = view.context->kit;
    const Outline *outline = &view.tree->outline;
    const size_t revealed = follow_selection(view.tree, view.selection);
    const RowList list =
        list_begin("rows", rect, outline->rows.count, kit_pixels(kit, TREE_ROW_POINTS));
    if (revealed < outline->rows.count) {
        list_show_row(&list, revealed);
    }
    Arena arena = {0};
    for (size_t i = list.first; i < list.end; i++) {
        view.row = &outline->rows.items[i];
        view.path = view.row->title ? view.row->title : item_path(&arena, &view.row->item);
        view.rect = rect_inset(list_row(&list, i), kit_pixels(kit, GAP_POINTS), 0);
        ui_push_id(
            arena_format(&arena, "%u", view.row->item.model_node)); /* Parts may share a name. */
        draw_row(&view);
        ui_pop_id();
    }
    arena_release(&arena);
    list_end(&list, 0);
}

static void draw_search_bar(const RowView *view, ScreenRect rect)
{
    const Kit *kit = view->context->kit;
    Tree *tree = view->tree;
    ScreenRect row =
        rect_inset(rect, kit_pixels(kit, MARGIN_POINTS), kit_pixels(kit, GAP_POINTS + 1));
    command_button(view->context, &row, ALIGN_LEFT,
                   (Action){.kind = ACTION_ASK, .choice = QUESTION_WHAT_TO_ADD},
                   (Button){.icon = ICON_PLUS, .is_raised = true});
    rect_cut_left(&row, kit_pixels(kit, 2));
    if (view->inputs->starts_search) {
        ui_focus_next();
    }
    char *search = tree->outline.search;
    if (widget_search(kit, row, "search", search, sizeof tree->outline.search)) {
        tree->is_stale = true;
        tree->revealed = 0;
        if (view->selection->stage) {
            selection_set_copy_name(view->selection, search);
        }
    }
}

static void draw_context_menu(Tree *tree, const PanelContext *context)
{
    static const Action actions[] = {
        {.kind = ACTION_DUPLICATE},       {.kind = ACTION_ASK, .choice = QUESTION_NAME},
        {.kind = ACTION_DELETE},          {.kind = ACTION_GROUP},
        {.kind = ACTION_REPARENT},        {.kind = ACTION_TOGGLE_HIDDEN},
        {.kind = ACTION_TOGGLE_SOLO},     {.kind = ACTION_SHOW_ALL},
        {.kind = ACTION_FRAME_SELECTION}, {.kind = ACTION_OPEN_IN_EDITOR},
    };
    if (tree->opens_menu) {
        tree->opens_menu = false;
        ui_open_popup("menu");
    }
    CommandList list = {0};
    for (; list.count < COUNT_OF(actions); list.count++) {
        list.items[list.count] = command_for(actions[list.count]);
    }
    menu_draw_popup(context, "menu", tree->menu_anchor, &list);
}

void tree_draw(Tree *tree, const PanelContext *context, ScreenRect rect, const TreeInputs *inputs,
               Selection *selection)
{
    const Kit *kit = context->kit;
    const RowView view = {
        .tree = tree, .context = context, .inputs = inputs, .selection = selection};
    ui_begin_panel("tree", rect, COLOR_PANEL);
    ScreenRect rest = rect;
    draw_search_bar(&view, rect_cut_top(&rest, kit_pixels(kit, SEARCH_BAR_POINTS)));
    draw_rows(view, rest);
    draw_context_menu(tree, context);
    if (!kit->input->buttons[UI_BUTTON_LEFT]) {
        tree->drag = TREE_AT_REST;
    } else if (tree->drag == TREE_DRAGGING && selection->item) {
        ui_tooltip(NULL, item_label(selection->item));
    }
    ui_end_panel();
}

void tree_release(Tree *tree)
{
    outline_release(&tree->outline);
}
