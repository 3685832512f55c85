/* Numbers that change with time. A scene's tracks and a model's clips are both made of curves.
 * shaders/curves.hlsli does the same sums on the GPU. */
#ifndef FORMAT_CURVE_H
#define FORMAT_CURVE_H

#include "base/geometry.h"
#include "shared/words.h"

#include <stdint.h>

typedef struct Curve {
    uint32_t ease;
    bool is_turn;       /* Its values are quaternions, with w last. */
    uint32_t key_count; /* At least one. */
    uint32_t width;     /* Of one value, in floats. */
    const float *times; /* In seconds. They never fall. */
    /* One a key; for EASE_SPLINE, the slope in, the value and the slope out. */
    const float *values;
} Curve;

enum { SPLINE_SLOPE_IN, SPLINE_VALUE, SPLINE_SLOPE_OUT, SPLINE_PARTS };

static inline size_t curve_value_count(const Curve *curve) /* In floats. */
{
    return (size_t)curve->key_count * curve->width *
           (curve->ease == EASE_SPLINE ? SPLINE_PARTS : 1);
}

/* Up to four components, from `first` on; the rest are 0. Outside the keys, the end values hold. */
Vec4 curve_sample(const Curve *curve, float time, uint32_t first);

typedef struct CurveRange {
    Vec4 low, high;
} CurveRange;

CurveRange curve_range(const Curve *curve, uint32_t first); /* No sample lies outside it. */

Vec4 turn_between(Vec4 from, Vec4 to, float share); /* Of quaternions: evenly, the short way. */

/* How the scene's time runs along some curves, whose own time goes from 0 to `span`. */
typedef struct Timing {
    double start, speed, span;
    uint32_t repeat;
} Timing;

/* Where that has got to. A copy whose clock is ahead is so much farther on, at this speed. */
typedef struct Playhead {
    double time; /* Within the span, unless it plays once. */
    double speed;
} Playhead;

Playhead timing_playhead(const Timing *timing, double scene_time);

#endif
