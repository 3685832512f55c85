/* Finds the steps of some numbers that bring some pixels nearest to the levels that are wanted, if
 * each pixel's light changes in proportion to each step. It draws nothing.
 *
 * The finishing is not linear, so this is Levenberg and Marquardt's method, within bounds. */
#ifndef STUDIO_MATCH_FIT_H
#define STUDIO_MATCH_FIT_H

#include "studio/match/finishing.h"

/* A target that is missed by more is out of reach. A pixel's test forgives as much by default. */
#define REACHED_LEVELS 2.0

typedef struct FitPixel {
    Vec3 light; /* With no step taken. */
    float cover;
    Vec3 shown, wanted; /* Levels: in the real picture, and in the target. */
    float weight;
} FitPixel;

typedef struct Unknown {
    Vec3 *slopes;       /* For each pixel, the light that a step of 1 adds. */
    double least, most; /* Of its step. 0 lies between them. */
    bool is_light;      /* It is an amount of light, which `least` puts out. */
    double step;        /* The result. */
} Unknown;

/* All that it points at is borrowed. */
typedef struct Fit {
    Finishing finishing;
    const FitPixel *pixels;
    size_t pixel_count;
    Unknown *unknowns;
    size_t unknown_count;
} Fit;

/* Fills in the steps. Returns the error that it expects of them, as root mean square levels. */
double fit_solve(const Fit *fit);

#endif
