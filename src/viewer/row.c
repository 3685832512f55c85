#include "viewer/row.h"

#include "viewer/keying.h"

#include <assert.h>
#include <float.h>
#include <string.h>

/* What a pixel of dragging changes a value by. */
#define DEGREES_STEP 1.0F
#define PLAIN_STEP 0.01F
#define SMALLEST_LENGTH_STEP 1e-6F
#define LARGEST_SLIDER_STEP 0.1F
enum { STEPS_IN_VIEW = 500, STEPS_IN_VALUE = 100, STEPS_IN_SLIDER = 200 };

/* So that a step of half a unit or so gets a decimal. */
#define DECIMALS_BIAS 0.1F
enum { LONGEST_LINEAR_SLIDER = 1000 };
enum { LARGEST_INTEGER = 1 << 24 }; /* A float holds every integer up to this. */
enum { COLOR_STEPS = 1000 };        /* Three decimals. */

static bool has_limits(const Field *field)
{
    return field->max != 0;
}

/* A slider always has room above its value, unless the field's own limit is there. */
static float slider_reach(const Field *field, float value)
{
    if (field->type != FIELD_FLOAT) {
        return 0;
    }
    const float limit = has_limits(field) ? field->max : FLT_MAX;
    float reach = field->reach > 0 ? field->reach : limit;
    while (reach < limit / 2 && fabsf(value) >= reach) {
        reach *= 2;
    }
    return reach < FLT_MAX ? reach : 0;
}

Row row_make(const char *owner, const Field *field, const void *value)
{
    Row row = {.kind = ROW_FIELD, .owner = owner, .field = *field};
    assert(field->size <= sizeof row.value);
    memcpy(&row.value, value, field->size);
    row.reach = slider_reach(field, row.value.numbers[0]);
    return row;
}

bool row_is_unset(const Row *row)
{
    return row->field.zero_is_unset && row->value.numbers[0] == 0;
}

void row_assign(const Row *row, KeyWish wish, Assignments *out)
{
    if (row_is_unset(row)) {
        assignments_add_removal(out, row->owner, row->field.key);
        return;
    }
    Text json = {0};
    if (field_add_value(&json, &row->field, &row->value)) {
        assignments_add(out, row->owner, row->field.key, json.data);
        assignments_wish(out, wish, row->track);
        assignments_last(out)->clock = row->clock;
    }
    text_release(&json);
}

static uint32_t number_count(const Field *field)
{
    return field->type == FIELD_FLOAT ? 1 : field_count(field);
}

/* What lies between two keys is cut to a few digits, since it may become a key itself. */
static float shorten(float value)
{
    const float digits_share = 1e-4F;
    return value == 0 ? 0 : round_to_step(value, fmaxf(fabsf(value), 0.01F) * digits_share);
}

void row_set_time(Row *row, double scene_time, bool raw)
{
    const double time = scene_time + row->clock;
    const Track *track = row->track;
    if (!track) {
        return;
    }
    const int64_t key = track_key_at(track, time);
    const Curve *curve = track_curve(track, raw);
    const Vec4 value =
        key < 0 ? track_sample(track, time, raw) : curve_sample(curve, curve->times[key], 0);
    const bool is_hex = row->field.type == FIELD_COLOR && row->value.color.hex;
    for (uint32_t i = 0; i < curve->width; i++) {
        const bool is_encoded = is_hex && !raw && i < 3;
        if (field_holds_integers(&row->field)) {
            row->value.integers[i] = (int)lroundf(value.raw[i]);
        } else if (is_encoded) {
            row->value.numbers[i] = srgb_encode(value.raw[i]);
        } else {
            row->value.numbers[i] = key < 0 ? shorten(value.raw[i]) : value.raw[i];
        }
    }
    row->reach = fmaxf(row->reach, slider_reach(&row->field, row->value.numbers[0]));
}

/* One number stands for a whole scale, until the text gives the axes different values. An offset is
 * written as a scale is, but its axes are seldom wanted alike. */
static uint32_t numbers_shown(const Row *row)
{
    const float *values = row->value.numbers;
    const uint32_t count = number_count(&row->field);
    const bool is_scale = row->field.type == FIELD_SCALE && row->field.measure != MEASURE_OFFSET;
    const bool is_uniform = is_scale && values[0] == values[1] && values[0] == values[count - 1];
    return is_uniform ? 1 : count;
}

static float drag_step(const Row *row, float view_size)
{
    if (row->reach > 0) {
        return fminf(row->reach / STEPS_IN_SLIDER, LARGEST_SLIDER_STEP);
    }
    if (row->field.type == FIELD_SPIN || row->field.measure == MEASURE_DEGREES) {
        return DEGREES_STEP;
    }
    if (row->field.measure == MEASURE_PLACE) {
        return fmaxf(view_size / STEPS_IN_VIEW, SMALLEST_LENGTH_STEP);
    }
    const float size = fabsf(row->value.numbers[0]);
    if (row->field.type == FIELD_VECTOR || size == 0) {
        return PLAIN_STEP;
    }
    return size / STEPS_IN_VALUE;
}

NumberRules row_number_rules(const Row *row, float view_size)
{
    const Field *field = &row->field;
    const float step = drag_step(row, view_size);
    const float decimals = roundf(-log10f(step) + DECIMALS_BIAS);
    const float low = has_limits(field) ? fmaxf(field->min, -row->reach) : -row->reach;
    return (NumberRules){
        .shown = numbers_shown(row),
        .step = step,
        .decimals = (int)glm_clamp(decimals, 0, ROW_MAX_DECIMALS),
        .low = field_is_positive(field) ? 0 : low,
        .is_logarithmic = row->reach > LONGEST_LINEAR_SLIDER && low >= 1,
    };
}

static float allowed_number(const Field *field, float value, int decimals)
{
    if (field_is_positive(field) && value <= 0) {
        const float least_that_shows = powf(10, (float)-decimals);
        return field->zero_is_unset ? 0 : least_that_shows;
    }
    const float without_minus_zero = value + 0.0F;
    if (has_limits(field)) {
        return glm_clamp(without_minus_zero, field->min, field->max);
    }
    return without_minus_zero;
}

void row_settle_numbers(Row *row, const NumberRules *rules)
{
    float *values = row->value.numbers;
    for (uint32_t i = 0; i < number_count(&row->field); i++) {
        const float edited = i < rules->shown ? values[i] : values[0];
        values[i] = allowed_number(&row->field, edited, rules->decimals);
    }
}

IntegerRules row_integer_rules(const Row *row)
{
    const Field *field = &row->field;
    IntegerRules rules = {
        .count = field->type == FIELD_INT ? 1 : (int)field_count(field),
        .low = -LARGEST_INTEGER,
        .high = LARGEST_INTEGER,
    };
    if (has_limits(field)) {
        rules.low = (int)field->min;
        rules.high = (int)fminf(field->max, LARGEST_INTEGER);
    }
    return rules;
}

static bool is_linear(const Color *color, bool raw)
{
    return !color->hex && !raw;
}

Vec3 row_picker_color(const Row *row, bool raw)
{
    const Color *color = &row->value.color;
    Vec3 shown;
    for (size_t i = 0; i < COUNT_OF(shown.raw); i++) {
        shown.raw[i] = is_linear(color, raw) ? srgb_encode(color->value[i]) : color->value[i];
    }
    return shown;
}

void row_set_picker_color(Row *row, bool raw, Vec3 picked)
{
    Color *color = &row->value.color;
    for (size_t i = 0; i < COUNT_OF(picked.raw); i++) {
        const float written = is_linear(color, raw) ? srgb_decode(picked.raw[i]) : picked.raw[i];
        const float clamped = glm_clamp_zo(written);
        color->value[i] = color->hex ? clamped : roundf(clamped * COLOR_STEPS) / COLOR_STEPS;
    }
}
