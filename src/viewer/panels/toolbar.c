#include "viewer/panels/toolbar.h"

#include "viewer/panels/emblems.h"

#include <stdlib.h>

enum { CAMERA_CHOICE_POINTS = 124, CAMERA_LIST_POINTS = 220, MOST_LISTED_ROWS = 14 };

static const char *camera_label(const char *name)
{
    return name ? name : "Main camera";
}

static void draw_camera_list(const PanelContext *context, ScreenRect anchor,
                             const ToolbarInputs *inputs)
{
    const Kit *kit = context->kit;
    if (!ui_is_popup_open("cameras")) {
        return;
    }
    CameraNames names = stage_camera_names(inputs->stage);
    const float row_height = kit_pixels(kit, ROW_POINTS);
    const float gap = kit_pixels(kit, GAP_POINTS);
    const ScreenRect rect =
        popup_rect(kit, anchor, kit_pixels(kit, CAMERA_LIST_POINTS),
                   (float)MIN(names.count, MOST_LISTED_ROWS) * row_height + 2 * gap);
    if (ui_begin_popup("cameras", rect)) {
        const RowList list = list_begin("names", rect_inset(rect, 0, gap), names.count, row_height);
        for (size_t i = list.first; i < list.end; i++) {
            const char *name = names.items[i];
            const MenuItem item = {.label = camera_label(name),
                                   .is_on = strings_are_equal(name, inputs->camera_name)};
            if (widget_menu_item(kit, list_row(&list, i), &item)) {
                requests_add(context->requests,
                             (Action){.kind = ACTION_LOOK_THROUGH, .text = name});
                ui_close_popup();
            }
        }
        list_end(&list, 0);
        ui_end_popup();
    }
    free(names.items);
}

static void draw_camera_choice(const PanelContext *context, ScreenRect *row,
                               const ToolbarInputs *inputs)
{
    const Kit *kit = context->kit;
    const float width = kit_pixels(kit, CAMERA_CHOICE_POINTS);
    if (!inputs->stage || rect_width(*row) < width) {
        return;
    }
    const ScreenRect rect = rect_cut_right(row, width);
    if (widget_dropdown(kit, rect, "camera choice", camera_label(inputs->camera_name),
                        PLAIN_TEXT)) {
        ui_open_popup("cameras");
    }
    if (ui_mouse_is_in(rect)) {
        show_tooltip(kit, "Look through a camera", NULL);
    }
    draw_camera_list(context, rect, inputs);
}

static void icon_button(const PanelContext *context, ScreenRect *row, ActionKind kind, Icon icon)
{
    command_button(context, row, ALIGN_RIGHT, (Action){.kind = kind}, (Button){.icon = icon});
}

void toolbar_draw(const PanelContext *context, ScreenRect rect, const ToolbarInputs *inputs)
{
    const Kit *kit = context->kit;
    const float margin = kit_pixels(kit, MARGIN_POINTS);
    ui_begin_panel("toolbar", rect, COLOR_PANEL);
    ScreenRect row = rect_inset(rect, margin, kit_pixels(kit, GAP_POINTS + 1));
    for (Tool tool = TOOL_MOVE; tool <= TOOL_SCALE; tool++) {
        const Action action = {.kind = ACTION_SET_TOOL, .choice = tool};
        command_button(context, &row, ALIGN_LEFT, action,
                       (Button){.icon = emblem_of_action(action).icon});
    }
    rect_cut_left(&row, margin);
    command_button(context, &row, ALIGN_LEFT, (Action){.kind = ACTION_TOGGLE_LOCAL_AXES},
                   (Button){.label = inputs->tool.is_local ? "Local" : "World", .is_raised = true});

    icon_button(context, &row, ACTION_TOGGLE_TRACING, ICON_TRACE);
    icon_button(context, &row, ACTION_FLIP_TO_SAVED, ICON_FLIP);
    icon_button(context, &row, ACTION_TOGGLE_FLOOR_GRID, ICON_GRID);
    icon_button(context, &row, ACTION_TOGGLE_FRAME_GUIDE, ICON_FRAME);
    rect_cut_right(&row, margin);
    if (inputs->notice[0] == '\0') {
        command_button(context, &row, ALIGN_RIGHT, (Action){.kind = ACTION_KEEP_VIEW},
                       (Button){.label = "Keep view", .is_raised = true});
        rect_cut_right(&row, kit_pixels(kit, 2));
    }
    draw_camera_choice(context, &row, inputs);
    draw_text(kit, rect_inset(row, margin, 0),
              (TextLook){.color = COLOR_AMBER, .align = ALIGN_CENTER}, inputs->notice);
    ui_end_panel();
}
