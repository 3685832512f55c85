/* Finds the values of some knobs that bring a scene's picture nearest to a target.
 *
 * In each round it measures how each knob changes the picture's linear light, has fit.h work out
 * their steps from that, and keeps those if the real picture is then nearer. A light needs one
 * drawing, for all the rounds. Any other number needs one in each. */
#ifndef STUDIO_MATCH_MATCH_H
#define STUDIO_MATCH_MATCH_H

#include "studio/match/knobs.h"
#include "studio/studio.h"

/* All is borrowed. */
typedef struct MatchDesc {
    Studio *studio;        /* It has the scene loaded, and no overrides of its own. */
    DocumentDesc scene;    /* The knobs' overrides go after these. */
    const Picture *target; /* Its alpha weighs its pixels, and is not 0 in all of them. */
    Knobs *knobs;          /* Their numbers become the result. */
} MatchDesc;

typedef enum KnobEffect {
    EFFECT_REFUSED, /* The scene took no value near to its own. */
    EFFECT_NONE,
    EFFECT_SOME,
} KnobEffect;

typedef struct MatchResult {
    double error_before, error_after; /* As root mean square levels. */
    KnobEffect *effects;              /* For each knob. Release with free, even after a failure. */
    uint32_t drawing_count;
} MatchResult;

/* It shows a bar on standard error. */
bool match_run(const MatchDesc *desc, MatchResult *out, Error *error);

#endif
