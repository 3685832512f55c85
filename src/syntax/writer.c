#include "syntax/writer.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { INDENT_STEP = 2 };

static JsonLevel *innermost(JsonWriter *json)
{
    assert(json->depth > 0);
    return &json->levels[json->depth - 1];
}

static uint32_t current_indent(JsonWriter *json)
{
    return json->depth > 0 ? innermost(json)->indent : 0;
}

static void start_line(JsonWriter *json)
{
    text_add(json->out, "\n");
    for (uint32_t i = current_indent(json); i > 0; i--) {
        text_add(json->out, " ");
    }
}

/* Writes all that comes before a value: the comma, the line break and the key. */
static void start_value(JsonWriter *json, const char *key)
{
    if (json->depth == 0) {
        assert(!key);
        return;
    }
    JsonLevel *level = innermost(json);
    assert(level->is_object == (key != NULL));
    if (level->has_items) {
        text_add(json->out, ",");
    }
    if (level->layout != JSON_INLINE && !json->keeps_line) {
        start_line(json);
    } else if (level->has_items) {
        text_add(json->out, " ");
    }
    level->has_items = true;
    json->keeps_line = false;
    if (key) {
        text_add_json(json->out, key);
        text_add(json->out, ": ");
    }
}

static void push_level(JsonWriter *json, JsonLevel level)
{
    assert(json->depth < JSON_WRITER_MAX_DEPTH);
    level.indent = current_indent(json);
    if (level.layout != JSON_INLINE) {
        level.indent += INDENT_STEP;
    }
    json->levels[json->depth++] = level;
}

static void pop_level(JsonWriter *json)
{
    const JsonLayout layout = innermost(json)->layout;
    json->depth--;
    if (layout == JSON_LINES) {
        start_line(json);
    }
}

void json_begin_object(JsonWriter *json, const char *key, JsonLayout layout)
{
    json_write_raw(json, key, "{");
    push_level(json, (JsonLevel){.layout = layout, .is_object = true});
}

void json_end_object(JsonWriter *json)
{
    assert(innermost(json)->is_object);
    pop_level(json);
    text_add(json->out, "}");
}

void json_begin_list(JsonWriter *json, const char *key, JsonLayout layout)
{
    json_write_raw(json, key, "[");
    push_level(json, (JsonLevel){.layout = layout});
}

void json_end_list(JsonWriter *json)
{
    assert(!innermost(json)->is_object);
    pop_level(json);
    text_add(json->out, "]");
}

void json_finish(JsonWriter *json)
{
    assert(json->depth == 0);
    text_add(json->out, "\n");
}

void json_write_raw(JsonWriter *json, const char *key, const char *text)
{
    start_value(json, key);
    text_add(json->out, text);
}

void json_write_null(JsonWriter *json, const char *key)
{
    json_write_raw(json, key, "null");
}

void json_write_bool(JsonWriter *json, const char *key, bool value)
{
    json_write_raw(json, key, value ? "true" : "false");
}

void json_write_integer(JsonWriter *json, const char *key, int64_t value)
{
    start_value(json, key);
    text_format(json->out, "%" PRId64, value);
}

void json_write_string(JsonWriter *json, const char *key, const char *value)
{
    start_value(json, key);
    text_add_json(json->out, value);
}

void json_write_number(JsonWriter *json, const char *key, float value)
{
    json_write_raw(json, key, number_text(value).digits);
}

void json_write_numbers(JsonWriter *json, const char *key, const float *values, size_t count)
{
    start_value(json, key);
    text_add_numbers(json->out, values, count);
}

void json_write_fixed(JsonWriter *json, const char *key, double value, int decimals)
{
    assert(decimals >= 0);
    if (!isfinite(value)) {
        json_write_null(json, key);
        return;
    }
    /* printf writes the locale's decimal point, so only the digits on each side of it are kept. */
    Text local = {0};
    text_format(&local, "%.*f", decimals, value);
    start_value(json, key);
    text_add_bytes(json->out, local.data, strspn(local.data, "-0123456789"));
    if (decimals > 0) {
        text_add(json->out, ".");
        text_add(json->out, local.data + local.size - decimals);
    }
    text_release(&local);
}

void json_keep_line(JsonWriter *json)
{
    json->keeps_line = true;
}

void json_set_indent(JsonWriter *json, uint32_t spaces)
{
    innermost(json)->indent = spaces;
}
