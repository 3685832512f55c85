/* Puts a field's type and value into words, for messages, the schema and the reference. */
#include "format/fields.h"

#include <float.h>

static void add_bounds(Text *out, const Field *field)
{
    const bool capped = field->max != 0 && field->max < FLT_MAX;
    if (field->min == FLT_MIN) {
        text_add(out, " above 0");
    } else if (capped) {
        text_format(out, " from %s to %s", number_text(field->min).digits,
                    number_text(field->max).digits);
    } else if (field->max != 0) {
        text_format(out, " of %s or more", number_text(field->min).digits);
    }
    if (capped && field->max >= 4096 && (field->type == FIELD_INT || field->type == FIELD_INTS)) {
        text_add(out, " (the limit)");
    }
}

void field_add_shape(Text *out, const Field *field)
{
    static const char *const shapes[] = {[FIELD_BOOL] = "true or false",
                                         [FIELD_INT] = "a whole number",
                                         [FIELD_INTS] = "%u whole numbers",
                                         [FIELD_FLOAT] = "a number",
                                         [FIELD_VECTOR] = "%u numbers",
                                         [FIELD_SCALE] = "1 or %u numbers",
                                         [FIELD_SPIN] = "1 or 3 numbers",
                                         [FIELD_COLOR] =
                                             "a colour: \"#rrggbb\", or 1 or 3 numbers from 0 to 1",
                                         [FIELD_WORD] = "",
                                         [FIELD_NAME] = "a name",
                                         [FIELD_FILE] = "a file's path",
                                         [FIELD_RANGE] = "[low, high], each ",
                                         [FIELD_OBJECT] = "an object",
                                         [FIELD_SWITCH] = "true, false or an object",
                                         [FIELD_LIST] = "a list",
                                         [FIELD_MAP] = "an object of names",
                                         [FIELD_CUSTOM] = ""};
    text_format(out, shapes[field->type], field_count(field));
    if (field->type == FIELD_RANGE) {
        Field element = *field;
        element.type = field->element;
        field_add_shape(out, &element);
    } else if (field->type == FIELD_WORD) {
        for (size_t i = 0; field->words[i]; i++) {
            text_format(out, "%s\"%s\"",
                        !i                    ? ""
                        : field->words[i + 1] ? ", "
                                              : " or ",
                        field->words[i]);
        }
    } else if (field->type == FIELD_CUSTOM) {
        text_add(out, field->shape);
    } else {
        add_bounds(out, field);
    }
}

static void add_uniform(Text *out, const float *values, uint32_t count, bool may_shorten)
{
    if (may_shorten && values[0] == values[1] && values[0] == values[count - 1] && count < 4) {
        text_add(out, number_text(values[0]).digits);
    } else {
        text_add_numbers(out, values, count);
    }
}

static void add_color(Text *out, const Color *color)
{
    const uint32_t count = color->value[3] == 1 ? 3 : 4;
    if (!color->hex) {
        add_uniform(out, color->value, count, true);
        return;
    }
    text_add(out, "\"#");
    for (uint32_t i = 0; i < count; i++) {
        text_format(out, "%02x", (unsigned)lroundf(color->value[i] * 255));
    }
    text_add(out, "\"");
}

bool field_add_value(Text *out, const Field *field, const void *value)
{
    const uint32_t *integers = value;
    const float *numbers = value;
    switch (field->type) {
    case FIELD_BOOL:
        text_add(out, *(const bool *)value ? "true" : "false");
        return true;
    case FIELD_SWITCH:
        text_add(out, ((const Record *)value)->node ? "true" : "false");
        return true;
    case FIELD_INT:
        text_format(out, "%d", (int32_t)*integers); /* A shader's int may be negative. */
        return true;
    case FIELD_INTS:
        for (uint32_t i = 0; i < field_count(field); i++) {
            text_format(out, "%s%d", i ? ", " : "[", (int32_t)integers[i]);
        }
        text_add(out, "]");
        return true;
    case FIELD_FLOAT:
        text_add(out, number_text(*numbers).digits);
        return true;
    case FIELD_VECTOR:
    case FIELD_SCALE:
        add_uniform(out, numbers, field_count(field), field->type == FIELD_SCALE);
        return true;
    case FIELD_SPIN:
        if (numbers[0] == 0 && numbers[2] == 0) {
            text_add(out, number_text(numbers[1]).digits);
        } else {
            text_add_numbers(out, numbers, 3);
        }
        return true;
    case FIELD_COLOR:
        add_color(out, value);
        return true;
    case FIELD_WORD:
        text_add_json(out, field->words[*integers]);
        return true;
    default:
        return false;
    }
}
