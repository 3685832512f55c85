#include "viewer/panels/properties.h"

#include "viewer/panels/emblems.h"

enum { NAME_BAR_POINTS = 34, FACTS_POINTS = 24 };

static void draw_name(FormPanel *panel, const PanelContext *context, ScreenRect rect,
                      const PropertiesInputs *inputs)
{
    const Kit *kit = context->kit;
    const Item *item = inputs->form.selection->item;
    ScreenRect row =
        rect_inset(rect, kit_pixels(kit, MARGIN_POINTS), kit_pixels(kit, GAP_POINTS + 1));
    draw_emblem(kit, rect_cut_left(&row, kit_pixels(kit, FIELD_POINTS)), emblem_of_item(item));
    rect_cut_left(&row, kit_pixels(kit, GAP_POINTS));
    if (!item_is_users_own(item)) {
        draw_text(kit, row, (TextLook){.style = FONT_BOLD, .color = COLOR_TEXT}, item_label(item));
        return;
    }
    Arena arena = {0};
    const NameDesc name = {.widget_name = "name",
                           .path = item_path(&arena, item),
                           .name = item->name,
                           .hint = "No name",
                           .style = FONT_BOLD};
    if (inputs->starts_naming) {
        ui_focus_next();
    }
    name_field_draw(&panel->naming, context, row, &name);
    arena_release(&arena);
}

/* What it is, and a link to the line that writes it. */
static void draw_facts(const PanelContext *context, ScreenRect rect, const Selection *selection)
{
    const Kit *kit = context->kit;
    const Item *item = selection->item;
    ScreenRect row = rect_inset(rect, kit_pixels(kit, GAP_POINTS), kit_pixels(kit, 1));
    Text text = {0};
    FileLine source;
    if (item_find_source(item, &source)) {
        text_format(&text, "%s:%u", path_name(source.file), source.line);
        command_button(context, &row, ALIGN_RIGHT, (Action){.kind = ACTION_OPEN_IN_EDITOR},
                       (Button){.label = text.data, .color = COLOR_ACCENT});
    }
    if (item->kind == ITEM_LIGHT) {
        command_button(context, &row, ALIGN_RIGHT, (Action){.kind = ACTION_TOGGLE_SOLO},
                       (Button){.label = "Solo", .color = COLOR_LABEL});
        command_button(context, &row, ALIGN_RIGHT, (Action){.kind = ACTION_MATCH_PIXEL},
                       (Button){.label = "Match", .color = COLOR_LABEL});
    } else if (item->kind == ITEM_CAMERA) {
        const Button look = {.name = "look through", .label = "Look through", .color = COLOR_LABEL};
        if (widget_button(kit, rect_cut_right(&row, button_width(kit, &look)), &look)) {
            requests_add(context->requests,
                         (Action){.kind = ACTION_LOOK_THROUGH, .text = item->name});
        }
    }
    text_truncate(&text, 0);
    text_add(&text, item->kind == ITEM_SETTINGS ? "Settings" : item_description(item));
    if (selection_count(selection) > 1) {
        text_format(&text, ", the last of %zu", selection_count(selection));
    }
    rect_cut_left(&row, kit_pixels(kit, MARGIN_POINTS));
    draw_text(kit, row, LABEL_TEXT, text.data);
    text_release(&text);
}

static void draw_welcome(const Kit *kit, ScreenRect rect)
{
    ScreenRect rest =
        rect_inset(rect, kit_pixels(kit, 2 * MARGIN_POINTS), kit_pixels(kit, GAP_POINTS + 1));
    draw_text(kit, rect_cut_top(&rest, kit_pixels(kit, ROW_POINTS)),
              (TextLook){.style = FONT_BOLD, .color = COLOR_TEXT}, "Nothing is selected");
    rect_cut_top(&rest, kit_pixels(kit, MARGIN_POINTS));
    draw_paragraph(
        kit, rest, LABEL_TEXT,
        "Click something in the picture or in the tree. Shift selects several.\n\n"
        "Add a shape, a light or a camera from the Add menu, or drop a model or an image "
        "on the window.\n\n"
        "Each change is an edit of the scene's text, which Ctrl+S writes.");
}

void properties_draw(FormPanel *panel, const PanelContext *context, ScreenRect rect,
                     const PropertiesInputs *inputs)
{
    const Kit *kit = context->kit;
    const Selection *selection = inputs->form.selection;
    ui_begin_panel("properties", rect, COLOR_PANEL);
    if (selection->item) {
        ScreenRect rest = rect;
        ui_begin_disabled(!inputs->may_edit);
        draw_name(panel, context, rect_cut_top(&rest, kit_pixels(kit, NAME_BAR_POINTS)), inputs);
        draw_facts(context, rect_cut_top(&rest, kit_pixels(kit, FACTS_POINTS)), selection);
        form_panel_draw(panel, context, rest, &inputs->form);
        ui_end_disabled();
    } else {
        form_panel_drop_form(panel);
    }
    if (!selection->item && selection->stage && !inputs->is_loading) {
        draw_welcome(kit, rect);
    }
    ui_end_panel();
}
