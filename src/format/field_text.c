/* Puts a field's type and value into words, for messages, the schema and the reference. */
#include "format/fields.h"

#include <assert.h>

/* A count may go this high only where one of format/limits.h is all that stops it. */
enum { SMALLEST_LIMIT = 4096 };

static void add_bounds(Text *out, const Field *field)
{
    if (field_is_positive(field)) {
        text_add(out, " above 0");
    } else if (field_has_maximum(field)) {
        text_format(out, " from %s to %s", number_text(field->min).digits,
                    number_text(field->max).digits);
    } else if (field_has_bounds(field)) {
        text_format(out, " of %s or more", number_text(field->min).digits);
    }
    if (field_holds_integers(field) && field_has_maximum(field) && field->max >= SMALLEST_LIMIT) {
        text_add(out, " (the limit)");
    }
}

/* As in: "a", "b" or "c". */
static void add_choices(Text *out, const char *const *words)
{
    for (size_t i = 0; words[i]; i++) {
        if (i > 0) {
            text_add(out, words[i + 1] ? ", " : " or ");
        }
        text_format(out, "\"%s\"", words[i]);
    }
}

const char *field_unit(const Field *field)
{
    if (field->unit) {
        return field->unit;
    }
    if (field->measure == MEASURE_PLACE) {
        return "m";
    }
    return field->measure == MEASURE_DEGREES ? "°" : "";
}

void field_add_label(Text *out, const Field *field)
{
    if (field->label) {
        text_add(out, field->label);
        return;
    }
    for (const char *c = field->key; *c; c++) {
        const bool is_raised = c == field->key && *c >= 'a' && *c <= 'z';
        const char shown = (char)(is_raised ? *c - 'a' + 'A' : *c);
        text_add_bytes(out, *c == '_' ? " " : &shown, 1);
    }
}

void field_add_shape(Text *out, const Field *field)
{
    /* A %u stands for the count of components. */
    static const char *const openings[] = {
        [FIELD_BOOL] = "true or false",
        [FIELD_INT] = "a whole number",
        [FIELD_INTS] = "%u whole numbers",
        [FIELD_FLOAT] = "a number",
        [FIELD_VECTOR] = "%u numbers",
        [FIELD_SCALE] = "1 or %u numbers",
        [FIELD_SPIN] = "1 or 3 numbers",
        [FIELD_COLOR] = "a colour: \"#rrggbb\", or 1 or 3 numbers",
        [FIELD_WORD] = "",
        [FIELD_NAME] = "a name",
        [FIELD_FILE] = "a file's path",
        [FIELD_RANGE] = "[low, high], each ",
        [FIELD_OBJECT] = "an object",
        [FIELD_SWITCH] = "true, false or an object",
        [FIELD_LIST] = "a list",
        [FIELD_MAP] = "an object of names",
        [FIELD_CUSTOM] = "",
    };
    static_assert(COUNT_OF(openings) == FIELD_TYPE_COUNT, "each type has its words");

    text_format(out, openings[field->type], field_count(field));
    if (field->type == FIELD_RANGE) {
        const Field element = field_of_element(field);
        field_add_shape(out, &element);
    } else if (field->type == FIELD_WORD) {
        add_choices(out, field->words);
    } else if (field->type == FIELD_CUSTOM) {
        text_add(out, field->shape);
    } else if (field->type == FIELD_COLOR && !field_has_maximum(field)) {
        text_add(out, " from 0 to 1");
    } else {
        add_bounds(out, field);
    }
    if (field->may_name_entity) {
        text_add(out, ", or an entity's name");
    }
}

static void write_integers(JsonWriter *json, const char *key, const int32_t *values, uint32_t count)
{
    json_begin_list(json, key, JSON_INLINE);
    for (uint32_t i = 0; i < count; i++) {
        json_write_integer(json, NULL, values[i]);
    }
    json_end_list(json);
}

/* Two or three equal numbers are written as one. Four never are: the last may be alpha. */
static void write_shortest(JsonWriter *json, const char *key, const float *values, uint32_t count)
{
    const bool is_uniform = values[0] == values[1] && values[0] == values[count - 1];
    if (is_uniform && count < 4) {
        json_write_number(json, key, values[0]);
    } else {
        json_write_numbers(json, key, values, count);
    }
}

static void write_spin(JsonWriter *json, const char *key, const Vec3 *spin)
{
    if (spin->x == 0 && spin->z == 0) {
        json_write_number(json, key, spin->y);
    } else {
        json_write_numbers(json, key, spin->raw, COUNT_OF(spin->raw));
    }
}

static void write_color(JsonWriter *json, const char *key, const Color *color)
{
    const bool is_opaque = color->value[3] == 1;
    const uint32_t count = is_opaque ? 3 : 4;
    if (!color->hex) {
        write_shortest(json, key, color->value, count);
        return;
    }
    Text hex = {0};
    text_add(&hex, "#");
    for (uint32_t i = 0; i < count; i++) {
        text_format(&hex, "%02x", (unsigned)lroundf(color->value[i] * UINT8_MAX));
    }
    json_write_string(json, key, hex.data);
    text_release(&hex);
}

/* Integers are written with a sign, since a shader's int may be negative. */
bool json_write_field(JsonWriter *json, const char *key, const Field *field, const void *value)
{
    switch (field->type) {
    case FIELD_BOOL:
        json_write_bool(json, key, *(const bool *)value);
        return true;
    case FIELD_SWITCH:
        json_write_bool(json, key, ((const Record *)value)->node != NULL);
        return true;
    case FIELD_INT:
        json_write_integer(json, key, *(const int32_t *)value);
        return true;
    case FIELD_INTS:
        write_integers(json, key, value, field_count(field));
        return true;
    case FIELD_FLOAT:
        json_write_number(json, key, *(const float *)value);
        return true;
    case FIELD_VECTOR:
        json_write_numbers(json, key, value, field_count(field));
        return true;
    case FIELD_SCALE:
        write_shortest(json, key, value, field_count(field));
        return true;
    case FIELD_SPIN:
        write_spin(json, key, value);
        return true;
    case FIELD_COLOR:
        write_color(json, key, value);
        return true;
    case FIELD_WORD:
        json_write_string(json, key, field->words[*(const uint32_t *)value]);
        return true;
    default:
        return false;
    }
}

bool field_add_value(Text *out, const Field *field, const void *value)
{
    JsonWriter json = {.out = out};
    return json_write_field(&json, NULL, field, value);
}
