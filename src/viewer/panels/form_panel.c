#include "viewer/panels/form_panel.h"

#include "viewer/keying.h"
#include "viewer/panels/value_widgets.h"

#include <math.h>

#define LABEL_SHARE 0.4F /* Of a row's width. */
enum { HEADING_POINTS = 28, SMALL_BUTTON_POINTS = 17, INSIDE_POINTS = 12, MARK_POINTS = 2 };
enum { LEAST_NUMBER_POINTS = 72 }; /* With less for each, a vector goes under its label. */

/* What the map of folding points at. */
static const bool opened = true;
static const bool folded = false;

/* One frame of the panel. */
typedef struct Drawing {
    FormPanel *panel;
    const PanelContext *context;
    const Kit *kit;
    const FormInputs *inputs;
    Assignments *out;
    ScreenRect view;
    ScreenRect rest; /* Its top is where the next row goes. */
} Drawing;

static ScreenRect take_row(Drawing *drawing, float points)
{
    ScreenRect row = drawing->rest;
    row.bottom = row.top + kit_pixels(drawing->kit, points);
    drawing->rest.top = row.bottom;
    return row;
}

static bool is_in_sight(const Drawing *drawing, ScreenRect rect)
{
    return rect.bottom > drawing->view.top && rect.top < drawing->view.bottom;
}

static bool small_button(const Drawing *drawing, ScreenRect rect, const char *what, const Row *row,
                         Button look)
{
    Text name = {0};
    text_format(&name, "%s %s", what, row->field.key);
    look.name = name.data;
    const bool was_clicked = widget_button(drawing->kit, rect, &look);
    text_release(&name);
    return was_clicked;
}

/* A diamond: amber for a field that is keyed, and filled on a key. Any other shows a grey one when
 * the mouse comes near. */
static void draw_key_button(const Drawing *drawing, ScreenRect rect, const Row *row, bool has_mouse)
{
    if (row->kind != ROW_VALUE || !row->field.keyable || row_is_unset(row)) {
        return;
    }
    const bool is_on_key =
        row->track && track_key_at(row->track, drawing->inputs->time + row->clock) >= 0;
    Button diamond = {.icon = is_on_key ? ICON_FILLED_KEY : ICON_KEY,
                      .color = row->track ? COLOR_AMBER : COLOR_LABEL,
                      .heading =
                          is_on_key ? "Remove the key at this time" : "Write a key at this time"};
    if (!row->track && !has_mouse) {
        diamond.icon = ICON_NONE;
    }
    if (small_button(drawing, rect, "key of", row, diamond)) {
        row_assign(row, is_on_key ? KEY_REMOVE : KEY_ADD, drawing->out);
    }
}

static void draw_reset_button(const Drawing *drawing, ScreenRect rect, const Row *row)
{
    const Button reset = {.icon = ICON_RESET,
                          .color = COLOR_LABEL,
                          .heading = "Reset",
                          .help = "Take this key out of the file, so that it has its default."};
    if (row->reset_path && small_button(drawing, rect, "reset", row, reset)) {
        /* An edit that has not loaded yet may have given its object another key. */
        const bool is_current = drawing->inputs->is_up_to_date && !drawing->panel->is_stale;
        assignments_add_at(drawing->out, is_current ? row->reset_path : row->path, "null");
    }
}

static void draw_link_button(const Drawing *drawing, ScreenRect *label, Row *row)
{
    if (row->kind != ROW_VALUE || row->field.type != FIELD_SCALE ||
        row->field.measure == MEASURE_OFFSET) {
        return;
    }
    FormPanel *panel = drawing->panel;
    const Button link = {.icon = ICON_LINK,
                         .color = panel->links_scale ? COLOR_ACCENT : COLOR_DIM,
                         .heading = "Keep proportions",
                         .help = "While this is on, the numbers change together."};
    const ScreenRect rect = rect_cut_right(label, kit_pixels(drawing->kit, FIELD_POINTS));
    if (small_button(drawing, rect, "link of", row, link)) {
        panel->links_scale = !panel->links_scale;
    }
    row->is_linked = panel->links_scale;
}

/* A bar at the edge marks what the file sets; it is amber until that is saved. */
static void draw_mark(const Drawing *drawing, ScreenRect rect, const Row *row)
{
    const bool is_unsaved =
        row->kind != ROW_NAME && history_touches(drawing->inputs->history, row->path);
    if (!row->written && !is_unsaved) {
        return;
    }
    const Kit *kit = drawing->kit;
    ScreenRect edge = rect_inset(rect, kit_pixels(kit, 3), kit_pixels(kit, 3));
    ui_fill(rect_cut_left(&edge, kit_pixels(kit, MARK_POINTS)),
            is_unsaved ? COLOR_AMBER : COLOR_ACCENT, 0);
    trace_line(kit->trace, "set %s", row->path);
}

static void draw_label(const Drawing *drawing, ScreenRect rect, const Row *row)
{
    const Kit *kit = drawing->kit;
    if (ui_mouse_is_in(rect)) {
        show_tooltip(kit, row->kind == ROW_NAME ? row->label : row->field.key, row->field.help);
    }
    const float width = draw_text(kit, rect, row->written ? PLAIN_TEXT : LABEL_TEXT, row->label);
    if (row->kind == ROW_VALUE && value_widget_count(row) > 1) {
        rect_cut_left(&rect, width + kit_pixels(kit, GAP_POINTS + 1));
        draw_text(kit, rect, DIM_TEXT, field_unit(&row->field));
    }
}

static void draw_choice(const Drawing *drawing, ScreenRect rect, const Row *row)
{
    const bool names_nothing = row->kind == ROW_CHOICE && !row->text;
    if (widget_dropdown(drawing->kit, rect, row->field.key, choices_label_of_value(row),
                        names_nothing ? LABEL_TEXT : PLAIN_TEXT)) {
        drawing->panel->picked_for = row;
        choice_picker_open(&drawing->panel->choices, &drawing->panel->form, row, rect);
    }
}

static void draw_file(const Drawing *drawing, ScreenRect rect, const Row *row)
{
    const Kit *kit = drawing->kit;
    const UiTouch touch = widget_touch(kit, rect, row->field.key);
    if (touch.was_clicked) {
        const PickerStart start = {.use = row->field.files,
                                   .anchor = rect,
                                   .file = row->file,
                                   .scene_path = drawing->inputs->scene_path};
        drawing->panel->picked_for = row;
        file_picker_open(&drawing->panel->files, &start);
    }
    draw_box(kit, rect, row->text ? COLOR_RAISED : COLOR_WELL);
    draw_box(kit, rect, touch.is_under_mouse ? COLOR_HOVER : UI_CLEAR);
    const ScreenRect square = rect_cut_left(&rect, rect_height(rect));
    if (row->file && row->field.files == FILES_IMAGES) {
        draw_thumbnail(kit, square, row->file);
    } else {
        draw_icon(kit, square, row->field.files == FILES_IMAGES ? ICON_IMAGE : ICON_FILE,
                  COLOR_DIM);
    }
    draw_text(kit, rect_inset(rect, kit_pixels(kit, GAP_POINTS), 0),
              (TextLook){.color = row->text ? COLOR_TEXT : COLOR_DIM, .keeps_end = true},
              row->text ? row->text : "Choose...");
    if (touch.is_under_mouse) {
        show_tooltip(kit, NULL, row->file);
    }
}

static void draw_widget(const Drawing *drawing, ScreenRect rect, Row *row)
{
    FormPanel *panel = drawing->panel;
    const ValueContext context = {.kit = drawing->kit,
                                  .view_size = drawing->inputs->view_size,
                                  .raw = panel->form.stage->scene.raw};
    if (row->kind == ROW_NAME) {
        const NameDesc name = {
            .widget_name = row->field.key, .path = row->path, .name = row->text, .hint = ""};
        name_field_draw(&panel->naming, drawing->context, rect, &name);
    } else if (row->kind == ROW_FILE) {
        draw_file(drawing, rect, row);
    } else if (row->kind == ROW_CHOICE || row->field.type == FIELD_WORD) {
        draw_choice(drawing, rect, row);
    } else if (value_widget_draw(&context, rect, row)) {
        form_assign(&panel->form, row, KEY_IF_KEYED, drawing->out);
    }
}

static void draw_field(Drawing *drawing, Row *row)
{
    const Kit *kit = drawing->kit;
    const float button = kit_pixels(kit, SMALL_BUTTON_POINTS);
    const float label_width = floorf(rect_width(drawing->rest) * LABEL_SHARE);
    const float room = rect_width(drawing->rest) - label_width - 2 * button;
    const uint32_t count = row->kind == ROW_VALUE ? value_widget_count(row) : 1;
    const bool has_two_lines =
        count > 1 && room < (float)count * kit_pixels(kit, LEAST_NUMBER_POINTS);
    const ScreenRect whole =
        take_row(drawing, has_two_lines ? ROW_POINTS + FIELD_POINTS : ROW_POINTS);
    if (!is_in_sight(drawing, whole)) {
        return;
    }
    draw_mark(drawing, whole, row);

    ScreenRect line = rect_inset(whole, 0, kit_pixels(kit, (ROW_POINTS - FIELD_POINTS) / 2.0F));
    rect_cut_right(&line, kit_pixels(kit, 2));
    const float indent =
        kit_pixels(kit, MARGIN_POINTS + GAP_POINTS + (row->is_inside ? INSIDE_POINTS : 0));
    rect_cut_left(&line, indent);
    ScreenRect widget = line;
    if (has_two_lines) {
        widget = rect_cut_bottom(&line, kit_pixels(kit, FIELD_POINTS));
        rect_cut_right(&widget, kit_pixels(kit, GAP_POINTS + 2));
    }
    draw_reset_button(drawing, rect_cut_right(&line, button), row);
    draw_key_button(drawing, rect_cut_right(&line, button), row, ui_mouse_is_in(whole));
    ScreenRect label = line;
    if (!has_two_lines) {
        label = rect_cut_left(&line, label_width - indent);
        widget = line;
    }
    draw_link_button(drawing, &label, row);
    draw_label(drawing, label, row);
    draw_widget(drawing, widget, row);
}

/* Returns whether the rows under it show. */
static bool draw_heading(Drawing *drawing, const Row *row)
{
    const Kit *kit = drawing->kit;
    FormPanel *panel = drawing->panel;
    const uint64_t key = hash_string(row->depth, row->label);
    if (row->is_material && row->starts_open && panel->reveals_material) {
        map_put(&panel->folding, key, &opened);
    }
    const bool *chosen = map_get(&panel->folding, key);
    const bool is_open = chosen ? *chosen : row->starts_open;

    const ScreenRect whole = take_row(drawing, row->depth == 0 ? HEADING_POINTS : ROW_POINTS);
    if (!is_in_sight(drawing, whole)) {
        return is_open;
    }
    ScreenRect bar = rect_inset(whole, kit_pixels(kit, GAP_POINTS), kit_pixels(kit, 2));
    const UiTouch touch = widget_touch(kit, bar, row->label);
    if (touch.was_clicked) {
        map_put(&panel->folding, key, is_open ? &folded : &opened);
    }
    draw_box(kit, bar, row->depth == 0 ? COLOR_RAISED : UI_CLEAR);
    draw_box(kit, bar, touch.is_under_mouse ? COLOR_HOVER : UI_CLEAR);
    draw_icon(kit, rect_cut_left(&bar, kit_pixels(kit, FIELD_POINTS)),
              is_open ? ICON_UNFOLDED : ICON_FOLDED, COLOR_LABEL);
    draw_text(kit, bar,
              (TextLook){.style = FONT_BOLD, .color = row->depth == 0 ? COLOR_TEXT : COLOR_LABEL},
              row->label);
    return is_open;
}

static void draw_rows(Drawing *drawing)
{
    Form *form = &drawing->panel->form;
    uint32_t folded_at = UINT32_MAX; /* The depth of the heading that hides the rows. */
    for (size_t i = 0; i < form->rows.count; i++) {
        Row *row = &form->rows.items[i];
        ui_push_id(row->owner);
        if (row->kind == ROW_HEADING && row->depth <= folded_at) {
            folded_at = draw_heading(drawing, row) ? UINT32_MAX : row->depth;
        } else if (folded_at == UINT32_MAX) {
            draw_field(drawing, row);
        }
        ui_pop_id();
    }
}

/* A material is worn by all that is selected. Any other choice is for the form's own item. */
static void assign_choice(const Drawing *drawing, const Row *row, const Choice *choice)
{
    const Selection *selection = drawing->inputs->selection;
    if (!choice->json) {
        requests_add(drawing->context->requests, (Action){.kind = ACTION_ADD_MATERIAL});
        return;
    }
    if (!row_chooses_worn_material(row)) {
        assignments_add_at(drawing->out, row->path, choice->json);
        return;
    }
    Arena arena = {0};
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        if (chosen->is_found && item_wears_material(&chosen->item)) {
            assignments_add(drawing->out, item_path(&arena, &chosen->item), row->field.key,
                            choice->json);
        }
    }
    arena_release(&arena);
}

static void draw_pickers(const Drawing *drawing)
{
    FormPanel *panel = drawing->panel;
    const Row *row = panel->picked_for;
    if (!row) {
        return;
    }
    const Choice *choice = choice_picker_draw(&panel->choices, drawing->kit, &panel->form, row);
    if (choice) {
        assign_choice(drawing, row, choice);
    }
    const char *file = file_picker_draw(&panel->files, drawing->kit);
    if (file) {
        assignments_add_at(drawing->out, row->path, file_as_json(&drawing->out->arena, file));
    }
}

void form_panel_drop_form(FormPanel *panel)
{
    form_release(&panel->form);
    panel->picked_for = NULL;
    panel->is_stale = true;
}

/* Each change loads a new stage. The form that is being edited stays, or else a value that is a
 * load behind would pull its widget back. */
static void follow_selection(FormPanel *panel, const FormInputs *inputs)
{
    const Selection *selection = inputs->selection;
    if (panel->times_set != selection->times_set) {
        panel->times_set = selection->times_set;
        form_panel_drop_form(panel);
        panel->reveals_material = selection->was_clicked;
    }
    if (panel->stages_seen != selection->stages_seen) {
        panel->stages_seen = selection->stages_seen;
        panel->is_stale = true;
    }
    if (!panel->form.stage || (panel->is_stale && !ui_is_editing())) {
        form_panel_drop_form(panel);
        form_init(&panel->form, selection->stage, selection->item, selection_clock(selection),
                  text_string(&selection->clicked_material));
        panel->is_stale = false;
        form_set_time(&panel->form, inputs->time);
    } else if (panel->time != inputs->time) {
        form_set_time(&panel->form, inputs->time);
    }
    panel->time = inputs->time;
}

void form_panel_draw(FormPanel *panel, const PanelContext *context, ScreenRect rect,
                     const FormInputs *inputs)
{
    follow_selection(panel, inputs);
    Drawing drawing = {.panel = panel,
                       .context = context,
                       .kit = context->kit,
                       .inputs = inputs,
                       .out = &context->requests->assignments,
                       .view = rect};
    kit_trace(context->kit, rect, "form");
    /* Things of one kind share their scrolling, so that the same row stays under the mouse. */
    drawing.rest = ui_begin_scrolling(item_description(&panel->form.item), rect);
    draw_rows(&drawing);
    take_row(&drawing, MARGIN_POINTS);
    ui_end_scrolling((ScreenPoint){.x = drawing.rest.left + 1, .y = drawing.rest.top});
    draw_pickers(&drawing);
    panel->reveals_material = false;
}

void form_panel_release(FormPanel *panel)
{
    form_panel_drop_form(panel);
    map_release(&panel->folding);
    choice_picker_release(&panel->choices);
    file_picker_release(&panel->files);
    name_typing_release(&panel->naming);
}
