#include "viewer/panels/value_widgets.h"

#include <math.h>

enum { FORMAT_BYTES = 64, HEX_BYTES = 16, AXIS_MARK_POINTS = 17 };

uint32_t value_widget_count(const Row *row)
{
    const FieldType type = row->field.type;
    const bool has_several =
        type == FIELD_VECTOR || type == FIELD_SCALE || type == FIELD_SPIN || type == FIELD_INTS;
    return has_several ? field_count(&row->field) : 1;
}

/* Draws the well of one of the row's numbers, with its mark, and returns the room for the number.
 */
static ScreenRect draw_well(const Kit *kit, ScreenRect rect, const Row *row, uint32_t index,
                            Text *name)
{
    static const char *const marks[] = {"X", "Y", "Z", "W"};
    static const uint32_t colors[] = {COLOR_X, COLOR_Y, COLOR_Z, COLOR_LABEL};
    const uint32_t count = value_widget_count(row);
    const float gap = kit_pixels(kit, GAP_POINTS - 1);
    const float pitch = floorf((rect_width(rect) + gap) / (float)count);
    rect_cut_left(&rect, pitch * (float)index);
    ScreenRect well = index + 1 == count ? rect : rect_cut_left(&rect, pitch - gap);
    draw_box(kit, well, COLOR_WELL);

    text_truncate(name, 0);
    text_add(name, row->field.key);
    if (count > 1) {
        const bool is_of_axes = !row->field.is_pair_of_ends;
        const TextLook look = {.style = FONT_BOLD, .color = colors[index], .align = ALIGN_RIGHT};
        if (is_of_axes) {
            ScreenRect mark = rect_cut_left(&well, kit_pixels(kit, AXIS_MARK_POINTS));
            rect_cut_right(&mark, kit_pixels(kit, 2));
            draw_text(kit, mark, look, marks[index]);
        }
        text_format(name, " %s", marks[index]);
    }
    kit_trace(kit, well, name->data);
    return well;
}

/* A number that the file sets shows in full. While it is dragged it has few decimals, and is
 * rounded to those, which keeps the digits of a float out of the file. */
static void choose_format(const Kit *kit, const Row *row, int decimals, char format[FORMAT_BYTES])
{
    const char *unit = value_widget_count(row) == 1 ? field_unit(&row->field) : "";
    const char *space = unit[0] == '\0' || string_starts_with(unit, "°") ? "" : " ";
    if (row->has_mouse && kit->input->buttons[UI_BUTTON_LEFT] && !kit->input->ctrl &&
        !ui_is_typing()) {
        snprintf(format, FORMAT_BYTES, "%%.%df%s%s", decimals, space, unit);
    } else if (row_is_unset(row) && !row->has_mouse) {
        const bool is_short = strlen(row->field.fallback) <= strlen("the target");
        snprintf(format, FORMAT_BYTES, "%s", is_short ? row->field.fallback : "automatic");
    } else {
        const bool in_full = row->written || row->has_mouse;
        snprintf(format, FORMAT_BYTES, "%%.%dg%s%s", in_full ? 7 : 5, space, unit);
    }
    typeset_note(kit->typeset, FONT_PLAIN, format, strlen(format));
}

static UiDrag describe_drag(const Row *row, const NumberRules *rules, float width,
                            const char *format)
{
    UiDrag drag = {.step_per_pixel = rules->step, .format = format};
    if (row->reach > 0) {
        /* The mouse keeps pace with the slider's bar, and may go on past its end. */
        drag.step_per_pixel = (row->reach - rules->low) / fmaxf(width, 1);
        drag.is_logarithmic = rules->is_logarithmic;
        drag.low = rules->is_logarithmic ? rules->low : 0;
        drag.high = rules->is_logarithmic ? row->reach : 0;
    }
    return drag;
}

static bool edit_numbers(const ValueContext *context, ScreenRect rect, Row *row)
{
    const Kit *kit = context->kit;
    const NumberRules rules = row_number_rules(row, context->view_size);
    char format[FORMAT_BYTES];
    choose_format(kit, row, rules.decimals, format);
    trace_line(kit->trace, "shows %s %.9g %s", row->field.key, row->value.numbers[0], format);

    bool is_changed = false;
    bool has_mouse = false;
    Text name = {0};
    for (uint32_t i = 0; i < rules.count; i++) {
        const ScreenRect well = draw_well(kit, rect, row, i, &name);
        const float share = row_slider_share(row, &rules);
        if (share > 0) {
            ScreenRect bar = well;
            draw_box(kit, rect_cut_left(&bar, rect_width(well) * share), COLOR_SLIDER);
        }
        const UiDrag drag = describe_drag(row, &rules, rect_width(well), format);
        float value = row->value.numbers[i];
        if (ui_number(name.data, well, &value, &drag)) {
            row_set_number(row, &rules, i, value);
            is_changed = true;
        }
        has_mouse = has_mouse || ui_last_has_mouse();
    }
    row->has_mouse = has_mouse;
    text_release(&name);
    return is_changed;
}

static bool edit_integers(const Kit *kit, ScreenRect rect, Row *row)
{
    const IntegerRules rules = row_integer_rules(row);
    bool is_changed = false;
    Text name = {0};
    for (int i = 0; i < rules.count; i++) {
        const ScreenRect well = draw_well(kit, rect, row, (uint32_t)i, &name);
        is_changed |=
            ui_whole_number(name.data, well, &row->value.integers[i], rules.low, rules.high);
    }
    text_release(&name);
    return is_changed;
}

static uint8_t level_of(float share)
{
    return (uint8_t)lroundf(glm_clamp_zo(share) * UINT8_MAX);
}

static void write_hex(Vec3 color, char out[HEX_BYTES])
{
    snprintf(out, HEX_BYTES, "#%02x%02x%02x", level_of(color.x), level_of(color.y),
             level_of(color.z));
}

/* Returns whether a whole colour has been typed, with or without its #, and is a new one. */
static bool edit_hex(const Kit *kit, ScreenRect rect, const char *name, Vec3 *color)
{
    char shown[HEX_BYTES];
    char typed[HEX_BYTES];
    write_hex(*color, shown);
    write_hex(*color, typed);
    draw_box(kit, rect, COLOR_WELL);
    if (!widget_text_field(kit, rect, name, FONT_PLAIN, typed, sizeof typed).has_changed) {
        return false;
    }
    char hex[1 + HEX_BYTES];
    snprintf(hex, sizeof hex, "#%s", typed + strspn(typed, " #"));
    Color parsed;
    if (!color_from_hex(hex, &parsed)) {
        return false;
    }
    *color = VEC3(parsed.value[0], parsed.value[1], parsed.value[2]);
    write_hex(*color, typed);
    return strcmp(typed, shown) != 0;
}

bool color_widget_draw(const Kit *kit, ScreenRect rect, const char *name, Vec3 *color)
{
    const ScreenRect swatch = rect_cut_right(&rect, rect_height(rect));
    rect_cut_right(&rect, kit_pixels(kit, GAP_POINTS));
    const bool was_typed = edit_hex(kit, rect, name, color);
    ui_push_id("swatch");
    const bool was_picked = ui_color(name, swatch, color->raw);
    ui_pop_id();
    return was_typed || was_picked;
}

uint32_t color_widget_pack(Vec3 color)
{
    return (uint32_t)level_of(color.x) << 16 | (uint32_t)level_of(color.y) << 8 | level_of(color.z);
}

static bool edit_color(const ValueContext *context, ScreenRect rect, Row *row)
{
    Vec3 shown = row_picker_color(row, context->raw);
    if (!color_widget_draw(context->kit, rect, row->field.key, &shown)) {
        return false;
    }
    row_set_picker_color(row, shown);
    return true;
}

bool value_widget_draw(const ValueContext *context, ScreenRect rect, Row *row)
{
    switch (row->field.type) {
    case FIELD_BOOL:
        if (!widget_checkbox(context->kit, rect, row->field.key, row->value.truth)) {
            return false;
        }
        row->value.truth = !row->value.truth;
        return true;
    case FIELD_INT:
    case FIELD_INTS:
        return edit_integers(context->kit, rect, row);
    case FIELD_COLOR:
        return edit_color(context, rect, row);
    default:
        return edit_numbers(context, rect, row);
    }
}
