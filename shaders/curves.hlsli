// Samples tracks and the curves of clips, as src/format/curve.c does.
#pragma once
#include "shared/motion.h"
#include "shared/words.h"

Buffer<uint4> motion_rows : DIORAMA_REGISTER(t, SLOT_MOTION_ROWS);
Buffer<float> curve_numbers : DIORAMA_REGISTER(t, SLOT_CURVE_NUMBERS);
Buffer<float4> timer_rows : DIORAMA_REGISTER(t, SLOT_TIMERS);
Buffer<float4> extra_rows : DIORAMA_REGISTER(t, SLOT_EXTRAS);

static const uint SPLINE_SLOPE_IN = 0;
static const uint SPLINE_VALUE = 1;
static const uint SPLINE_SLOPE_OUT = 2;
static const uint SPLINE_PARTS = 3;
static const float ALIKE_COSINE = 0.9995; // Nearer than this, the arc's sine is too small.

CopyExtra load_extra(uint first_extra, uint copy)
{
    CopyExtra extra = {float4(0, 0, 0, 0)};
    [branch] if (first_extra != NO_SLOT) {
        CopyExtra loaded = {extra_rows[first_extra + copy]};
        extra = loaded;
    }
    return extra;
}

// Where a timer is, for a copy whose clock is so far ahead. With no lead it is exactly the CPU's.
float read_timer(uint index, float clock)
{
    Timer timer = {timer_rows[index]};
    float time = timer.time + clock * timer.speed;
    [branch] if (clock != 0 && timer.repeat != REPEAT_ONCE && timer.span > 0) {
        float period = timer.repeat == REPEAT_MIRROR ? 2 * timer.span : timer.span;
        time -= period * floor(time / period);
        time = time > timer.span ? period - time : time;
    }
    return time;
}

CurveRow load_curve(uint row)
{
    uint4 second = motion_rows[row + 1];
    CurveRow curve = {motion_rows[row], second.xy, asfloat(second.zw)};
    return curve;
}

// Components past the curve's width mean nothing.
float4 load_key(CurveRow curve, uint key, uint part)
{
    uint slot = curve.ease == EASE_SPLINE ? key * SPLINE_PARTS + part : key;
    uint at = curve.first_value + slot * curve.width;
    return float4(curve_numbers[at], curve_numbers[at + 1], curve_numbers[at + 2],
                  curve_numbers[at + 3]);
}

// The keys on either side of a time.
struct Interval {
    uint from, to;
    float share, seconds;
};

Interval find_interval(CurveRow curve, float time)
{
    uint low = 0;
    uint high = curve.key_count;
    [loop] while (high - low > 1) {
        uint middle = (low + high) / 2;
        bool is_reached = curve_numbers[curve.first_time + middle] <= time;
        low = is_reached ? middle : low;
        high = is_reached ? high : middle;
    }
    Interval interval;
    interval.from = low;
    interval.to = min(low + 1, curve.key_count - 1);
    float start = curve_numbers[curve.first_time + interval.from];
    interval.seconds = curve_numbers[curve.first_time + interval.to] - start;
    bool holds = curve.ease == EASE_STEP || interval.seconds <= 0;
    interval.share = holds ? 0 : saturate((time - start) / interval.seconds);
    return interval;
}

float4 blend_keys(CurveRow curve, Interval interval)
{
    float4 from = load_key(curve, interval.from, SPLINE_VALUE);
    float4 to = load_key(curve, interval.to, SPLINE_VALUE);
    float share = interval.share;
    float eased = curve.ease == EASE_LINEAR ? share : share * share * (3 - 2 * share);
    float4 value = from + (to - from) * eased;
    // Hermite's curve is smoothstep, and what the two slopes add to that.
    [branch] if (curve.ease == EASE_SPLINE) {
        float4 leaving = load_key(curve, interval.from, SPLINE_SLOPE_OUT);
        float4 arriving = load_key(curve, interval.to, SPLINE_SLOPE_IN);
        float rest = 1 - share;
        value += (leaving * rest - arriving * share) * (share * rest * interval.seconds);
    }
    return value;
}

// `first` is a component. With no curve, it gives `rest`.
float4 sample_curve(uint row, float time, uint first, float4 rest)
{
    float4 value = rest;
    [branch] if (row != NO_ROW) {
        CurveRow curve = load_curve(row);
        curve.first_value += first;
        value = blend_keys(curve, find_interval(curve, time));
    }
    return value;
}

float3 sample_track(uint row, float clock, float3 unkeyed)
{
    float3 value = unkeyed;
    [branch] if (row != NO_ROW) {
        CurveRow curve = load_curve(row);
        float4 blended = blend_keys(curve, find_interval(curve, read_timer(curve.timer, clock)));
        value = clamp(curve.width == 1 ? blended.xxx : blended.xyz, curve.least, curve.most);
    }
    return value;
}

float4 unit_turn(float4 turn)
{
    float length2 = dot(turn, turn);
    return length2 > 0 ? turn / sqrt(length2) : float4(0, 0, 0, 1);
}

// For an angle up to a right one. The GPU's own may be off by a thousandth, which in a small angle
// would show.
float precise_sine(float angle)
{
    float a2 = angle * angle;
    return angle * (1 - a2 / 6 * (1 - a2 / 20 * (1 - a2 / 42 * (1 - a2 / 72))));
}

float4 turn_between(float4 from, float4 to, float share)
{
    float cosine = dot(from, to);
    float angle = acos(min(abs(cosine), 1));
    bool are_alike = abs(cosine) >= ALIKE_COSINE;
    float of_from = are_alike ? 1 - share : precise_sine((1 - share) * angle);
    float of_to = are_alike ? share : precise_sine(share * angle);
    return unit_turn(from * of_from + to * (cosine < 0 ? -of_to : of_to));
}

float4 sample_turn(uint row, float time, float4 rest)
{
    float4 turn = rest;
    [branch] if (row != NO_ROW) {
        CurveRow curve = load_curve(row);
        Interval interval = find_interval(curve, time);
        [branch] if (curve.ease == EASE_SPLINE) {
            turn = blend_keys(curve, interval);
        } else {
            turn = turn_between(unit_turn(load_key(curve, interval.from, SPLINE_VALUE)),
                                unit_turn(load_key(curve, interval.to, SPLINE_VALUE)), interval.share);
        }
    }
    return unit_turn(turn);
}
