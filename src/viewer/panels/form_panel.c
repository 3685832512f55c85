#include "viewer/panels/form_panel.h"

#include "viewer/keying.h"
#include "viewer/panels/widgets.h"

#include <assert.h>

#define KEY_BUTTON_SHARE 0.6F /* Its width, as a share of its height. */

/* A number shows in full. While it is dragged it has few decimals, and is rounded to those, which
 * keeps the digits of a float out of the file. */
static const char *number_format(const Row *row, const UiInput *ui, int decimals)
{
    static const char *const dragged[] = {"%.0f", "%.1f", "%.2f", "%.3f",
                                          "%.4f", "%.5f", "%.6f", "%.7f"};
    static_assert(COUNT_OF(dragged) == ROW_MAX_DECIMALS + 1, "each count needs a format");
    static const char in_full[] = "%.7g";

    const bool is_typed = row->has_mouse && (ui->ctrl || ui_wants_keys());
    if (is_typed) {
        return in_full;
    }
    if (row->has_mouse && ui->buttons[UI_BUTTON_LEFT]) {
        return dragged[decimals];
    }
    return row_is_unset(row) ? row->field.fallback : in_full;
}

static bool edit_numbers(Row *row, const FormInputs *inputs)
{
    const char *key = row->field.key;
    float *values = row->value.numbers;
    const NumberRules rules = row_number_rules(row, inputs->view_size);
    const char *format = number_format(row, inputs->ui, rules.decimals);
    bool is_changed = false;
    if (row->reach > 0) {
        const UiRange range = {
            .low = rules.low, .high = row->reach, .is_logarithmic = rules.is_logarithmic};
        is_changed = ui_slider(key, values, range, format);
    } else {
        is_changed = ui_drag(key, values, (int)rules.shown, rules.step, format);
    }
    trace_line(inputs->trace, "shows %s %s %.9g", key, format, values[0]);
    if (is_changed) {
        row_settle_numbers(row, &rules);
    }
    return is_changed;
}

static bool edit_integers(Row *row)
{
    const IntegerRules rules = row_integer_rules(row);
    return ui_drag_whole(row->field.key, row->value.integers, rules.count, rules.low, rules.high);
}

static bool edit_color(Row *row, const Scene *scene)
{
    Vec3 shown = row_picker_color(row, scene->raw);
    if (!ui_color(row->field.key, shown.raw)) {
        return false;
    }
    row_set_picker_color(row, scene->raw, shown);
    return true;
}

static bool edit_word(Row *row)
{
    int count = 0;
    while (row->field.words[count]) {
        count++;
    }
    return ui_choice(row->field.key, &row->value.integers[0], row->field.words, count);
}

/* Draws the widget that suits the row, and returns whether it changed the value. */
static bool edit_value(Row *row, const FormInputs *inputs)
{
    switch (row->field.type) {
    case FIELD_BOOL:
        return ui_checkbox(row->field.key, &row->value.truth);
    case FIELD_INT:
    case FIELD_INTS:
        return edit_integers(row);
    case FIELD_COLOR:
        return edit_color(row, &inputs->stage->scene);
    case FIELD_WORD:
        return edit_word(row);
    default:
        return edit_numbers(row, inputs);
    }
}

static bool is_unsaved(const Row *row, const History *history)
{
    Text path = {0};
    text_add(&path, row->owner);
    path_add_name(&path, row->field.key);
    const bool is_touched = history_touches(history, path.data);
    text_release(&path);
    return is_touched;
}

/* A diamond: grey for a field that could be keyed, amber for one that is, and filled on a key. A
 * field that has no value to key gets only the room for one. */
static void draw_key_button(const Row *row, const FormInputs *inputs, Assignments *out)
{
    const float side = ui_line_height();
    ui_push_id(row->field.key);
    ui_area("key", side * KEY_BUTTON_SHARE, side);
    ui_pop_id();
    if (row->field.keyable && !row_is_unset(row)) {
        const bool is_on_key =
            row->track && track_key_at(row->track, inputs->time + row->clock) >= 0;
        const UiRect rect = ui_last_rect();
        const uint32_t resting = row->track ? COLOR_AMBER : COLOR_DIM;
        ui_diamond((rect.left + rect.right) / 2, (rect.top + rect.bottom) / 2, side / 4,
                   ui_last_has_mouse() ? COLOR_WHITE : resting, is_on_key);
        trace_line(inputs->trace, "widget %.0f %.0f %.0f %.0f key of %s", rect.left, rect.top,
                   rect.right, rect.bottom, row->field.key);
        if (ui_last_was_pressed()) {
            row_assign(row, is_on_key ? KEY_REMOVE : KEY_ADD, out);
        }
        ui_help(is_on_key ? "Remove the key at this time." : "Write a key at this time.");
    }
    ui_same_line();
}

static void draw_field(Row *row, const FormInputs *inputs, Assignments *out)
{
    draw_key_button(row, inputs, out);
    const bool is_changed = edit_value(row, inputs);
    widget_trace(inputs->trace, row->field.key);
    row->has_mouse = ui_last_has_mouse();
    ui_help(row->field.help);
    if (is_changed) {
        row_assign(row, KEY_IF_KEYED, out);
    }
    if (is_changed || is_unsaved(row, inputs->history)) {
        ui_same_line();
        ui_text(COLOR_AMBER, "*");
    }
}

/* Returns whether the rows under it show. */
static bool draw_heading(const FormPanel *panel, const Row *row, Trace trace)
{
    UiFolding folding = UI_STARTS_FOLDED;
    if (row->starts_open) {
        folding = panel->reveals_material ? UI_OPENS_NOW : UI_STARTS_OPEN;
    }
    const bool is_open = ui_section(row->field.key, folding);
    widget_trace(trace, row->field.key);
    ui_help(row->owner);
    return is_open;
}

/* Each change loads a new stage. The form that is being edited stays, or else a value that is a
 * load behind would pull its widget back. */
static void follow_selection(FormPanel *panel, const FormInputs *inputs)
{
    const Selection *selection = inputs->selection;
    if (panel->times_set != selection->times_set) {
        panel->times_set = selection->times_set;
        form_release(&panel->form);
        panel->is_stale = true;
        panel->reveals_material = selection->was_clicked;
    }
    if (panel->times_listed != selection->times_listed) {
        panel->times_listed = selection->times_listed;
        panel->is_stale = true;
    }
    if (panel->is_stale && !ui_is_editing()) {
        form_release(&panel->form);
        form_init(&panel->form, inputs->stage, selection->item,
                  selection_clock(selection, &inputs->stage->scene),
                  text_string(&selection->clicked_material));
        panel->is_stale = false;
        form_set_time(&panel->form, inputs->time);
    } else if (panel->time != inputs->time) {
        form_set_time(&panel->form, inputs->time);
    }
    panel->time = inputs->time;
}

void form_panel_draw(FormPanel *panel, const FormInputs *inputs, Assignments *out)
{
    ui_begin_scrolling("form");
    follow_selection(panel, inputs);
    bool is_open = true;
    for (size_t i = 0; i < panel->form.rows.count; i++) {
        Row *row = &panel->form.rows.items[i];
        ui_push_id(row->owner);
        if (row->kind == ROW_HEADING) {
            is_open = draw_heading(panel, row, inputs->trace);
        } else if (is_open) {
            draw_field(row, inputs, out);
        }
        ui_pop_id();
    }
    if (!panel->is_stale) {
        panel->reveals_material = false;
    }
    ui_end_scrolling();
}

void form_panel_release(FormPanel *panel)
{
    form_release(&panel->form);
    panel->is_stale = true;
}
