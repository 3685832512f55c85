/* What a knob's numbers mean. knobs_find.c makes knobs. */
#include "studio/match/knobs.h"

#include <float.h>

enum { SIGNIFICANT_DIGITS = 4, MOST_DECIMALS = 6 };

#define LARGE_TURN_DEGREES 30.0F
#define LARGE_SHARE_OF_RANGE 0.5F

Knob knob_of_light(const char *path, KnobKind kind, Vec3 color, float intensity)
{
    Knob knob = {
        .kind = kind,
        .path = path,
        .field = {.max = kind == KNOB_COLOR ? 1 : FLT_MAX},
        .count = kind == KNOB_INTENSITY ? 1 : COUNT_OF(color.raw),
        .color = color,
        .intensity = intensity,
    };
    if (kind == KNOB_INTENSITY) {
        knob.numbers.x = intensity;
    } else {
        knob.numbers = glms_vec4(glms_vec3_scale(color, kind == KNOB_COLOR ? 1 : intensity), 1);
    }
    return knob;
}

float knob_least(const Knob *knob)
{
    const Field *field = &knob->field;
    if (field_is_positive(field)) {
        return powf(10, -MOST_DECIMALS);
    }
    return field_has_bounds(field) || field->type == FIELD_COLOR ? field->min : -FLT_MAX;
}

float knob_most(const Knob *knob)
{
    if (field_has_bounds(&knob->field)) {
        return knob->field.max;
    }
    return knob->field.type == FIELD_COLOR ? 1 : FLT_MAX;
}

float knob_scale(const Knob *knob, uint32_t index)
{
    const Field *field = &knob->field;
    if (strcmp(field_unit(field), "°") == 0) {
        return LARGE_TURN_DEGREES;
    }
    if (knob->is_direction) {
        return glms_vec3_norm(glms_vec3(knob->numbers)) / 2;
    }
    const float size = fabsf(knob->numbers.raw[index]);
    if (knob_most(knob) <= 1) {
        return LARGE_SHARE_OF_RANGE;
    }
    return field_is_positive(field) ? size : fmaxf(size, 1);
}

static float rounded(float number)
{
    if (number == 0) {
        return 0;
    }
    const double whole_digits = floor(log10(fabs((double)number))) + 1;
    const double scale = pow(10, fmin(SIGNIFICANT_DIGITS - whole_digits, MOST_DECIMALS));
    return (float)(round(number * scale) / scale) + 0; /* Adding 0 turns -0 into 0. */
}

void knob_tidy(Knob *knob, const Knob *before)
{
    if (knob->is_direction) {
        const float length = glms_vec3_norm(glms_vec3(before->numbers));
        knob->numbers = glms_vec4(glms_vec3_scale_as(glms_vec3(knob->numbers), length), 0);
    }
    for (uint32_t i = 0; i < knob->count; i++) {
        if (knob->numbers.raw[i] != before->numbers.raw[i]) {
            const float number = rounded(knob->numbers.raw[i]);
            knob->numbers.raw[i] = CLAMP(number, knob_least(knob), knob_most(knob));
        }
    }
}

static void add_setting(Arena *arena, const char *path, const float *numbers, uint32_t count,
                        Settings *out)
{
    Text json = {0};
    if (count == 1) {
        text_add(&json, number_text(numbers[0]).digits);
    } else {
        text_add_numbers(&json, numbers, count);
    }
    ARRAY_PUSH(*out,
               (Override){.path = path, .value = arena_take_text(arena, &json), .label = "match"});
}

/* The brightest channel of its colour is 1. One that is out keeps the colour that it had. */
static void split_radiance(const Knob *knob, Vec3 *color, float *intensity)
{
    *intensity = glms_vec3_max(glms_vec3(knob->numbers));
    for (size_t i = 0; i < COUNT_OF(color->raw); i++) {
        color->raw[i] =
            rounded(*intensity > 0 ? knob->numbers.raw[i] / *intensity : knob->color.raw[i]);
    }
}

void knob_add_settings(Arena *arena, const Knob *knob, Settings *out)
{
    if (knob->kind == KNOB_PLAIN) {
        const bool has_alpha = knob->field.type == FIELD_COLOR && knob->numbers.w != 1;
        add_setting(arena, knob->path, knob->numbers.raw, knob->count + (has_alpha ? 1 : 0), out);
        return;
    }
    Vec3 color = glms_vec3(knob->numbers);
    float intensity = knob->numbers.x;
    if (knob->kind == KNOB_RADIANCE) {
        split_radiance(knob, &color, &intensity);
    }
    if (knob->kind != KNOB_INTENSITY) {
        add_setting(arena, arena_format(arena, "%s.color", knob->path), color.raw,
                    COUNT_OF(color.raw), out);
    }
    if (knob->kind != KNOB_COLOR) {
        add_setting(arena, arena_format(arena, "%s.intensity", knob->path), &intensity, 1, out);
    }
}
