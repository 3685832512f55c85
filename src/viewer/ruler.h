/* The timeline's bar, whatever draws it: which times it shows, and which one the mouse means. */
#ifndef VIEWER_RULER_H
#define VIEWER_RULER_H

#include "stage/stage.h"

/* It runs from 0 to `length` seconds, between two places in pixels. */
typedef struct Ruler {
    double length;
    float left, right;
} Ruler;

/* Unless the scene states its duration, there is room after the last key for more. */
double ruler_length(const Stage *stage);

float ruler_place(const Ruler *ruler, double time); /* A time outside it is at the nearer end. */

/* 1, 2 or 5 times a power of ten: the fewest seconds that take at least so many pixels. */
double ruler_step(const Ruler *ruler, float pixels);

/* The time of the nearest key within reach of the mouse; or else a round one. */
double ruler_time_at(const Ruler *ruler, float x, const double *key_times, size_t key_count,
                     float reach);

#endif
