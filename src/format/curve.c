#include "format/curve.h"

#include "base/memory.h"

#include <math.h>

enum { MOST_COMPONENTS = 4 };

/* Two turns that are more alike than this are blended straight, since the arc's sine is too small
 * to divide by. */
#define ALIKE_COSINE 0.9995F

/* In doubles, 0.3 falls just short of three spans of 0.1. This starts the next span even so. */
#define ROUNDING_SECONDS 1e-9

/* `part` matters only for a spline. */
static Vec4 load(const Curve *curve, uint32_t key, uint32_t part, uint32_t first)
{
    const size_t slot = curve->ease == EASE_SPLINE ? (size_t)key * SPLINE_PARTS + part : key;
    const float *value = curve->values + slot * curve->width;
    Vec4 result = VEC4(0, 0, 0, 0);
    for (uint32_t i = 0; i < MOST_COMPONENTS && first + i < curve->width; i++) {
        result.raw[i] = value[first + i];
    }
    return result;
}

/* The last key at or before the time; or else the first. */
static uint32_t find_key(const Curve *curve, float time)
{
    uint32_t low = 0;
    uint32_t high = curve->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (curve->times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* One of no length turns nothing. */
static Vec4 unit_turn(Vec4 turn)
{
    const float length = glms_vec4_norm(turn);
    return length > 0 ? glms_vec4_divs(turn, length) : VEC4(0, 0, 0, 1);
}

Vec4 turn_between(Vec4 from, Vec4 to, float share)
{
    const float cosine = glms_vec4_dot(from, to);
    float of_from = 1 - share;
    float of_to = share;
    if (fabsf(cosine) < ALIKE_COSINE) {
        const float angle = acosf(fabsf(cosine));
        of_from = sinf(of_from * angle);
        of_to = sinf(of_to * angle);
    }
    const Vec4 start = glms_vec4_scale(from, of_from);
    return unit_turn(glms_vec4_muladds(to, cosine < 0 ? -of_to : of_to, start));
}

/* The two inner points of the Bezier curve that equals a spline from this key to the next. */
static void find_handles(const Curve *curve, uint32_t key, uint32_t first, Vec4 handles[2])
{
    const float third = (curve->times[key + 1] - curve->times[key]) / 3;
    handles[0] = glms_vec4_muladds(load(curve, key, SPLINE_SLOPE_OUT, first), third,
                                   load(curve, key, SPLINE_VALUE, first));
    handles[1] = glms_vec4_muladds(load(curve, key + 1, SPLINE_SLOPE_IN, first), -third,
                                   load(curve, key + 1, SPLINE_VALUE, first));
}

static Vec4 along_spline(const Curve *curve, uint32_t key, uint32_t first, float share)
{
    Vec4 handles[2];
    find_handles(curve, key, first, handles);
    const float rest = 1 - share;
    Vec4 sum = glms_vec4_scale(load(curve, key, SPLINE_VALUE, first), rest * rest * rest);
    sum = glms_vec4_muladds(handles[0], 3 * rest * rest * share, sum);
    sum = glms_vec4_muladds(handles[1], 3 * rest * share * share, sum);
    return glms_vec4_muladds(load(curve, key + 1, SPLINE_VALUE, first), share * share * share, sum);
}

static Vec4 between_keys(const Curve *curve, uint32_t key, uint32_t first, float time)
{
    const float share = (time - curve->times[key]) / (curve->times[key + 1] - curve->times[key]);
    if (curve->ease == EASE_SPLINE) {
        return along_spline(curve, key, first, share);
    }
    const Vec4 from = load(curve, key, SPLINE_VALUE, first);
    const Vec4 to = load(curve, key + 1, SPLINE_VALUE, first);
    if (curve->is_turn) {
        return turn_between(unit_turn(from), unit_turn(to), share);
    }
    const float eased = curve->ease == EASE_SMOOTH ? share * share * (3 - 2 * share) : share;
    return glms_vec4_muladds(glms_vec4_sub(to, from), eased, from);
}

Vec4 curve_sample(const Curve *curve, float time, uint32_t first)
{
    const uint32_t key = find_key(curve, time);
    const bool holds =
        curve->ease == EASE_STEP || key + 1 == curve->key_count || time <= curve->times[key];
    const Vec4 value =
        holds ? load(curve, key, SPLINE_VALUE, first) : between_keys(curve, key, first, time);
    return curve->is_turn ? unit_turn(value) : value;
}

static void widen(CurveRange *range, Vec4 value)
{
    range->low = glms_vec4_minv(range->low, value);
    range->high = glms_vec4_maxv(range->high, value);
}

/* A Bezier curve stays among its four points. */
CurveRange curve_range(const Curve *curve, uint32_t first)
{
    const Vec4 start = load(curve, 0, SPLINE_VALUE, first);
    CurveRange range = {.low = start, .high = start};
    for (uint32_t key = 1; key < curve->key_count; key++) {
        widen(&range, load(curve, key, SPLINE_VALUE, first));
        if (curve->ease == EASE_SPLINE) {
            Vec4 handles[2];
            find_handles(curve, key - 1, first, handles);
            widen(&range, handles[0]);
            widen(&range, handles[1]);
        }
    }
    return range;
}

Playhead timing_playhead(const Timing *timing, double scene_time)
{
    const double exact = (scene_time - timing->start) * timing->speed;
    if (timing->repeat == REPEAT_ONCE || timing->span <= 0) {
        return (Playhead){.time = exact, .speed = timing->speed};
    }
    const double period = timing->repeat == REPEAT_MIRROR ? 2 * timing->span : timing->span;
    const double time = fmax(exact - period * floor((exact + ROUNDING_SECONDS) / period), 0);
    if (time > timing->span) {
        return (Playhead){.time = period - time, .speed = -timing->speed};
    }
    return (Playhead){.time = time, .speed = timing->speed};
}
