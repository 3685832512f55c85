#include "viewer/forms/row.h"

#include "viewer/keying.h"

#include <assert.h>
#include <float.h>
#include <string.h>

/* What a pixel of dragging changes a value by. */
#define DEGREES_STEP 1.0F
#define PLAIN_STEP 0.01F
#define SMALLEST_LENGTH_STEP 1e-6F
enum { STEPS_IN_VIEW = 500, STEPS_IN_VALUE = 100, STEPS_IN_SLIDER = 200 };

/* So that a step of half a unit or so gets a decimal. */
#define DECIMALS_BIAS 0.1F
enum { LONGEST_LINEAR_SLIDER = 1000 };
enum { LARGEST_INTEGER = 1 << 24 }; /* A float holds every integer up to this. */
enum { LEAST_SLIDER_DIVISOR = 50 }; /* A value is no smaller a part of its slider than this. */

static bool has_limits(const Field *field)
{
    return field->max != 0;
}

/* A slider has room above its value, unless the field's own limit is there. One that could end
 * anywhere is also short enough for a small value to show. */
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
    const bool may_shrink =
        field->reach > 0 && has_limits(field) && field->min < FLT_EPSILON && field->min >= 0;
    while (may_shrink && value > 0 && value < reach / LEAST_SLIDER_DIVISOR) {
        reach /= 10;
    }
    return reach < FLT_MAX ? reach : 0;
}

Row row_make(const char *owner, const Field *field, const void *value)
{
    Row row = {.kind = ROW_VALUE, .owner = owner, .field = *field};
    assert(field->size <= sizeof row.value);
    memcpy(&row.value, value, field->size);
    row.reach = slider_reach(field, row.value.numbers[0]);
    return row;
}

bool row_chooses_worn_material(const Row *row)
{
    return row->field.refers == REFERS_TO_MATERIAL && row->field.type != FIELD_NAME;
}

bool row_is_unset(const Row *row)
{
    return row->field.zero_is_unset && row->value.numbers[0] == 0;
}

void row_assign(const Row *row, KeyWish wish, Assignments *out)
{
    if (row->field.starter) {
        assignments_add(out, row->owner, row->field.key,
                        row->value.truth ? row->field.starter : "null");
        return;
    }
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
            row->value.numbers[i] = key < 0 ? number_shorten(value.raw[i]) : value.raw[i];
        }
    }
    row->reach = fmaxf(row->reach, slider_reach(&row->field, row->value.numbers[0]));
}

static float drag_step(const Row *row, float view_size)
{
    if (row->reach > 0) {
        return row->reach / STEPS_IN_SLIDER;
    }
    if (row->field.type == FIELD_SPIN || row->field.measure == MEASURE_DEGREES) {
        return DEGREES_STEP;
    }
    if (row->field.measure == MEASURE_PLACE) {
        return fmaxf(view_size / STEPS_IN_VIEW, SMALLEST_LENGTH_STEP);
    }
    const float size = fabsf(row->value.numbers[0]);
    if (row->field.type == FIELD_VECTOR || row->field.type == FIELD_SCALE || size == 0) {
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
        .count = number_count(field),
        .step = step,
        .decimals = (int)glm_clamp(decimals, 0, ROW_MAX_DECIMALS),
        .low = field_is_positive(field) ? 0 : low,
        .is_logarithmic = row->reach > LONGEST_LINEAR_SLIDER && low >= 1,
    };
}

float row_slider_share(const Row *row, const NumberRules *rules)
{
    const float value = row->value.numbers[0];
    if (row->reach == 0 || value <= rules->low) {
        return 0;
    }
    const float share = rules->is_logarithmic
                            ? logf(value / rules->low) / logf(row->reach / rules->low)
                            : (value - rules->low) / (row->reach - rules->low);
    return fminf(share, 1);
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

void row_set_number(Row *row, const NumberRules *rules, uint32_t index, float value)
{
    float *values = row->value.numbers;
    const float before = values[index];
    values[index] = allowed_number(&row->field, value, rules->decimals);
    for (uint32_t i = 0; row->is_linked && i < rules->count; i++) {
        const bool is_alike = values[i] == before || before == 0;
        if (i != index) {
            values[i] =
                is_alike ? values[index] : number_shorten(values[i] * values[index] / before);
        }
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

void row_set_picker_color(Row *row, Vec3 picked)
{
    Color *color = &row->value.color;
    color->hex = true;
    for (size_t i = 0; i < COUNT_OF(picked.raw); i++) {
        color->value[i] = glm_clamp_zo(picked.raw[i]);
    }
}
