#include "viewer/panels/menus.h"

#include "viewer/panels/emblems.h"

#include <math.h>

enum { MENU_EXTRA_POINTS = 72 }; /* Of its width, for the icons and between a label and its key. */
enum { SEPARATOR_POINTS = 9 };
enum { LABEL_BYTES = 32 };

CommandList commands_of_menu(Menu menu)
{
    CommandList list = {0};
    for (size_t i = 0; i < command_count; i++) {
        if (commands[i].menu == menu) {
            list.items[list.count++] = &commands[i];
        }
    }
    return list;
}

static bool has_separator(const CommandList *list, size_t index)
{
    return index > 0 && list->items[index]->starts_group;
}

static ScreenPoint measure_menu(const Kit *kit, const CommandList *list)
{
    ScreenPoint size = {.y = kit_pixels(kit, 2 * GAP_POINTS)};
    for (size_t i = 0; i < list->count; i++) {
        Text line = {0};
        text_add(&line, list->items[i]->label);
        key_add_name(&line, list->items[i]->key);
        size.x = fmaxf(size.x, text_width(kit, FONT_PLAIN, line.data));
        size.y += kit_pixels(kit, ROW_POINTS) +
                  (has_separator(list, i) ? kit_pixels(kit, SEPARATOR_POINTS) : 0);
        text_release(&line);
    }
    size.x += kit_pixels(kit, MENU_EXTRA_POINTS);
    return size;
}

static void draw_command(const PanelContext *context, ScreenRect row, const Command *command)
{
    const size_t index = (size_t)(command - commands);
    const Emblem emblem = emblem_of_action(command->action);
    Text key = {0};
    key_add_name(&key, command->key);
    const MenuItem item = {.label = command->label,
                           .key = key.data,
                           .icon = emblem.icon,
                           .icon_color = emblem.color,
                           .is_on = context->commands->is_on[index],
                           .is_disabled = !context->commands->is_allowed[index]};
    if (widget_menu_item(context->kit, row, &item)) {
        requests_add(context->requests, command->action);
        ui_close_popup();
    }
    if (ui_mouse_is_in(row)) {
        show_tooltip(context->kit, NULL, command->help);
    }
    text_release(&key);
}

bool menu_draw_popup(const PanelContext *context, const char *id, ScreenRect anchor,
                     const CommandList *list)
{
    const Kit *kit = context->kit;
    const ScreenPoint size = measure_menu(kit, list);
    const ScreenRect rect = popup_rect(kit, anchor, size.x, size.y);
    if (!ui_begin_popup(id, rect)) {
        return false;
    }
    ScreenRect rest = ui_begin_scrolling("commands", rect);
    rest.bottom = rest.top + size.y;
    rect_cut_top(&rest, kit_pixels(kit, GAP_POINTS));
    for (size_t i = 0; i < list->count; i++) {
        if (has_separator(list, i)) {
            const ScreenRect gap = rect_cut_top(&rest, kit_pixels(kit, SEPARATOR_POINTS));
            ScreenRect line =
                rect_inset(gap, kit_pixels(kit, MARGIN_POINTS), kit_pixels(kit, GAP_POINTS));
            ui_fill(rect_cut_top(&line, 1), COLOR_EDGE, 0);
        }
        draw_command(context, rect_cut_top(&rest, kit_pixels(kit, ROW_POINTS)), list->items[i]);
    }
    ui_end_scrolling((ScreenPoint){.x = rest.left + 1, .y = rest.top});
    ui_end_popup();
    return true;
}

/* With one open, the mouse opens another by coming over its title. */
static void draw_titles(MenuBar *bar, const PanelContext *context, ScreenRect *row, Menu opens)
{
    const Kit *kit = context->kit;
    ScreenRect open_title = *row;
    for (Menu menu = MENU_FILE; menu < MENU_COUNT; menu++) {
        char name[LABEL_BYTES];
        snprintf(name, sizeof name, "menu %s", menu_titles[menu]);
        const float width =
            text_width(kit, FONT_PLAIN, menu_titles[menu]) + kit_pixels(kit, 2 * MARGIN_POINTS + 2);
        const ScreenRect title = rect_cut_left(row, width);
        const UiTouch touch = widget_touch(kit, title, name);
        if (touch.was_pressed || menu == opens) {
            bar->open = menu;
            ui_open_popup("menu");
        } else if (bar->open != MENU_NONE && rect_holds(title, kit->input->mouse)) {
            bar->open = menu;
        }
        if (bar->open == menu) {
            open_title = title;
        }
        draw_box(kit, title, bar->open == menu || touch.is_under_mouse ? COLOR_RAISED : UI_CLEAR);
        draw_text(kit, title, (TextLook){.color = COLOR_TEXT, .align = ALIGN_CENTER},
                  menu_titles[menu]);
    }
    const CommandList list = commands_of_menu(bar->open);
    if (bar->open != MENU_NONE && !menu_draw_popup(context, "menu", open_title, &list)) {
        bar->open = MENU_NONE;
    }
}

void menu_bar_draw(MenuBar *bar, const PanelContext *context, ScreenRect rect,
                   const MenuBarInputs *inputs)
{
    const Kit *kit = context->kit;
    ui_begin_panel("menu bar", rect, COLOR_BAR);
    ScreenRect row = rect_inset(rect, kit_pixels(kit, GAP_POINTS), kit_pixels(kit, GAP_POINTS));
    draw_titles(bar, context, &row, inputs->opens);

    command_button(context, &row, ALIGN_RIGHT, (Action){.kind = ACTION_SAVE},
                   (Button){.label = "Save", .is_raised = true});
    rect_cut_right(&row, kit_pixels(kit, MARGIN_POINTS));
    if (inputs->unsaved_count > 0) {
        char unsaved[LABEL_BYTES];
        snprintf(unsaved, sizeof unsaved, "%zu unsaved", inputs->unsaved_count);
        const TextLook look = {.color = COLOR_AMBER, .align = ALIGN_RIGHT};
        rect_cut_right(&row, draw_text(kit, row, look, unsaved) + kit_pixels(kit, MARGIN_POINTS));
    }
    draw_text(kit, row, (TextLook){.color = COLOR_LABEL, .align = ALIGN_RIGHT}, inputs->file_name);
    ui_end_panel();
}
