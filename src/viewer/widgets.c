/* A widget for each row of the form. */
#include "viewer/state.h"

#include <float.h>
#include <string.h>

void widgets_trace(const Viewer *viewer, const char *name)
{
    float r[4];
    ui_last_rect(r);
    viewer_trace(viewer, "widget %.0f %.0f %.0f %.0f %s", r[0], r[1], r[2], r[3], name);
}

bool widgets_button(const Viewer *viewer, const char *label, const char *help)
{
    const bool pressed = ui_button(label);
    widgets_trace(viewer, label);
    ui_help(help);
    return pressed;
}

/* The picker works in sRGB. A colour written as numbers goes back as numbers, and hex as hex. */
static bool edit_color(const char *label, Color *color, bool raw)
{
    const bool linear = !color->hex && !raw;
    float shown[3];
    for (int i = 0; i < 3; i++) {
        shown[i] = linear ? srgb_encode(color->value[i]) : color->value[i];
    }
    if (!ui_color(label, shown)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        const float value = glm_clamp_zo(linear ? srgb_decode(shown[i]) : shown[i]);
        color->value[i] = color->hex ? value : roundf(value * 1000) / 1000;
    }
    return true;
}

/* How much a pixel of dragging changes a value. Lengths go by the size of what is in view. */
static float drag_step(const Viewer *viewer, const Row *row)
{
    const char *key = row->field.key;
    if (row->field.type == FIELD_SPIN || strcmp(key, "rotation") == 0) {
        return 1;
    }
    if (strcmp(key, "position") == 0 || strcmp(key, "target") == 0) {
        return fmaxf(glms_vec3_distance(viewer->shot.camera.position, viewer->shot.camera.target) /
                         500,
                     1e-6F);
    }
    const float size = fabsf(row->value.numbers[0]);
    return row->field.type == FIELD_VECTOR || size == 0 ? 0.01F : size / 100;
}

/* One number stands for all, until the text gives the axes different values. */
static uint32_t numbers_shown(const Row *row)
{
    const Field *field = &row->field;
    const float *values = row->value.numbers;
    const uint32_t count = field->type == FIELD_FLOAT ? 1 : field_count(field);
    const bool is_uniform = field->type == FIELD_SCALE && values[0] == values[1] &&
                            values[0] == values[count - 1] && strcmp(field->key, "uv_offset") != 0;
    return is_uniform ? 1 : count;
}

static bool is_unset(const Row *row)
{
    return row->field.zero_is_unset && row->value.numbers[0] == 0;
}

/* A number shows in full. While it is dragged it has few decimals, and is rounded to those, which
 * keeps the digits of a float out of the file. */
static const char *number_format(const Viewer *viewer, const Row *row, int decimals)
{
    static const char *const dragged[] = {"%.0f", "%.1f", "%.2f", "%.3f",
                                          "%.4f", "%.5f", "%.6f", "%.7f"};
    const bool is_typed = row->has_mouse && (viewer->input.ctrl || ui_wants_keys());
    if (row->has_mouse && viewer->input.buttons[0] && !is_typed) {
        return dragged[decimals];
    }
    return is_unset(row) && !is_typed ? row->field.fallback : "%.7g";
}

static bool edit_numbers(const Viewer *viewer, Row *row)
{
    const Field *field = &row->field;
    float *values = row->value.numbers;
    const uint32_t shown = numbers_shown(row);
    const float step = row->reach > 0 ? fminf(row->reach / 200, 0.1F) : drag_step(viewer, row);
    const int decimals = (int)glm_clamp(roundf(-log10f(step) + 0.1F), 0, 7);
    const char *format = number_format(viewer, row, decimals);
    const bool is_positive = field->min == FLT_MIN;
    bool changed = false;
    if (row->reach > 0) {
        const float low = field->max == 0 ? -row->reach : fmaxf(field->min, -row->reach);
        const bool logarithmic = row->reach > 1000 && low >= 1;
        changed =
            ui_slider(field->key, values, is_positive ? 0 : low, row->reach, format, logarithmic);
    } else {
        changed = ui_drag(field->key, values, (int)shown, step, format);
    }
    viewer_trace(viewer, "shows %s %s %.9g", field->key, format, values[0]);
    if (!changed) {
        return false;
    }
    const uint32_t count = field->type == FIELD_FLOAT ? 1 : field_count(field);
    for (uint32_t i = 0; i < count; i++) {
        float value = values[i < shown ? i : 0] + 0.0F; /* Never -0. */
        if (is_positive && value <= 0) {
            value = field->zero_is_unset ? 0 : powf(10, (float)-decimals);
        } else if (field->max != 0) {
            value = glm_clamp(value, field->min, field->max);
        }
        values[i] = value;
    }
    return true;
}

static bool edit_integers(Row *row)
{
    const Field *field = &row->field;
    const int high = field->max == 0 || field->max > 1 << 24 ? 1 << 24 : (int)field->max;
    return ui_drag_whole(field->key, (int *)row->value.integers,
                         field->type == FIELD_INT ? 1 : (int)field_count(field),
                         field->max == 0 ? -high : (int)field->min, high);
}

static bool edit_word(Row *row)
{
    int count = 0;
    while (row->field.words[count]) {
        count++;
    }
    return ui_choice(row->field.key, (int *)row->value.integers, row->field.words, count);
}

static void draw_row(Viewer *viewer, Row *row)
{
    const Field *field = &row->field;
    const bool changed = field->type == FIELD_BOOL   ? ui_checkbox(field->key, &row->value.truth)
                         : field->type <= FIELD_INTS ? edit_integers(row)
                         : field->type == FIELD_COLOR
                             ? edit_color(field->key, &row->value.color, viewer->stage->scene.raw)
                         : field->type == FIELD_WORD ? edit_word(row)
                                                     : edit_numbers(viewer, row);
    widgets_trace(viewer, field->key);
    row->has_mouse = ui_last_has_mouse();
    ui_help(field->help);
    Text text = {0};
    if (changed && is_unset(row)) {
        changes_set(viewer, row->owner, field->key, "null");
    } else if (changed && field_add_value(&text, field, &row->value)) {
        changes_set(viewer, row->owner, field->key, text.data);
    }
    text_truncate(&text, 0);
    text_add(&text, row->owner);
    path_add_name(&text, field->key);
    if (history_touches(&viewer->history, text.data)) {
        ui_same_line();
        ui_text(COLOR_AMBER, "*");
    }
    text_release(&text);
}

void widgets_draw(Viewer *viewer)
{
    Form *form = &viewer->form;
    if (viewer->form_is_stale && !ui_is_editing()) {
        form_release(form);
        if (viewer->selection) {
            form_build(form, viewer->stage, viewer->selection,
                       text_string(&viewer->picked_material));
        }
        viewer->form_is_stale = false;
    }
    bool open = true;
    for (size_t i = 0; i < form->rows.count; i++) {
        Row *row = &form->rows.items[i];
        ui_push_id(row->owner);
        if (row->field.type == FIELD_OBJECT) {
            open = ui_section(row->field.key, row->starts_open,
                              viewer->reveals_material && row->starts_open);
            widgets_trace(viewer, row->field.key);
            ui_help(row->owner);
        } else if (open) {
            draw_row(viewer, row);
        }
        ui_pop_id();
    }
    viewer->reveals_material &= viewer->form_is_stale;
}
