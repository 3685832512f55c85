#include "viewer/panels/choice_picker.h"

#include "viewer/panels/emblems.h"

#include <math.h>

enum { LEAST_WIDTH_POINTS = 200 };
enum { MOST_SHOWN_ROWS = 13 }; /* A longer list scrolls, and can be searched. */

void choice_picker_open(ChoicePicker *picker, const Form *form, const Row *row, ScreenRect anchor)
{
    picker->search[0] = '\0';
    choices_list(&picker->choices, form->stage, &form->item, row, picker->search);
    picker->has_search = picker->choices.list.count > MOST_SHOWN_ROWS;
    picker->row_count = MIN(picker->choices.list.count, MOST_SHOWN_ROWS);
    picker->anchor = anchor;
    picker->opens = true;
}

static bool draw_choice(const Kit *kit, ScreenRect rect, const Choice *choice, const Row *row)
{
    Text name = {0};
    text_format(&name, "choice %s", choice->label);
    kit_trace(kit, rect, name.data);
    const MenuItem item = {.label = choice->label,
                           .icon = choice->json ? ICON_NONE : ICON_PLUS,
                           .icon_color = COLOR_LABEL,
                           .is_on = strcmp(choice->label, choices_label_of_value(row)) == 0};
    ui_push_id(choice->json ? choice->json : "");
    const bool was_clicked = widget_menu_item(kit, rect, &item);
    ui_pop_id();
    if (choice->material) {
        rect_cut_right(&rect, kit_pixels(kit, GAP_POINTS));
        draw_emblem(kit, rect_cut_right(&rect, rect_height(rect)),
                    emblem_of_material(choice->material));
    }
    text_release(&name);
    return was_clicked;
}

const Choice *choice_picker_draw(ChoicePicker *picker, const Kit *kit, const Form *form,
                                 const Row *row)
{
    const bool is_new = picker->opens;
    if (is_new) {
        picker->opens = false;
        ui_open_popup("choices");
    }
    const float gap = kit_pixels(kit, GAP_POINTS);
    const float row_height = kit_pixels(kit, ROW_POINTS);
    const float search_height = picker->has_search ? row_height + gap : 0;
    const float width = fmaxf(rect_width(picker->anchor), kit_pixels(kit, LEAST_WIDTH_POINTS));
    const ScreenRect rect =
        popup_rect(kit, picker->anchor, width,
                   (float)picker->row_count * row_height + search_height + 2 * gap);
    if (!ui_begin_popup("choices", rect)) {
        return NULL;
    }
    ScreenRect rest = rect_inset(rect, 0, gap);
    if (picker->has_search) {
        const ScreenRect field = rect_inset(rect_cut_top(&rest, row_height), gap, 0);
        rect_cut_top(&rest, gap);
        if (is_new) {
            ui_focus_next();
        }
        if (widget_search(kit, field, "search of choices", picker->search, sizeof picker->search)) {
            choices_list(&picker->choices, form->stage, &form->item, row, picker->search);
        }
    }
    const Choice *chosen = NULL;
    const RowList list = list_begin("list", rest, picker->choices.list.count, row_height);
    for (size_t i = list.first; i < list.end; i++) {
        if (draw_choice(kit, list_row(&list, i), &picker->choices.list.items[i], row)) {
            chosen = &picker->choices.list.items[i];
        }
    }
    list_end(&list, 0);
    if (chosen) {
        ui_close_popup();
    }
    ui_end_popup();
    return chosen;
}

void choice_picker_release(ChoicePicker *picker)
{
    choices_release(&picker->choices);
}
