/* The values that a match may change, as numbers that it can step. */
#ifndef STUDIO_MATCH_KNOBS_H
#define STUDIO_MATCH_KNOBS_H

#include "stage/stage.h"

/* docs/matching.md states them. */
enum { MAX_FREE_LIGHTS = 64, MAX_FREE_NUMBERS = 32 };

typedef enum KnobKind {
    KNOB_PLAIN,
    /* A picture's light is linear in the rest, which are all of lights. */
    KNOB_INTENSITY,
    KNOB_COLOR,
    KNOB_RADIANCE, /* Both are free, so its numbers are their product. */
} KnobKind;

typedef struct Knob {
    KnobKind kind;
    const char *path; /* The value's; or for a light, the light's. */
    Field field;      /* Its type and its range. */
    uint32_t count;   /* Of its numbers. A colour's are linear, and its alpha follows them. */
    Vec4 numbers;
    bool is_direction; /* Its length does not matter, and so is kept. */
    /* For a light, as they were at the start. */
    Vec3 color;
    float intensity;
} Knob;

typedef ARRAY(Knob) Knobs;        /* Release with free(items), as the next. */
typedef ARRAY(Override) Settings; /* Each has a PATH and JSON. */

/* Adds a knob for each value that the patterns name. It warns on standard error of one that a "*"
 * fits and that cannot be matched. The text goes in `arena`. */
bool knobs_find(Arena *arena, const Stage *stage, const char *const *patterns, size_t count,
                Knobs *out, Error *error);

Knob knob_of_light(const char *path, KnobKind kind, Vec3 color, float intensity);

float knob_least(const Knob *knob);
float knob_most(const Knob *knob);
float knob_scale(const Knob *knob, uint32_t index); /* The size of a large step of one number. */
/* Keeps the numbers within their range, and rounds them to what a person would write. */
void knob_tidy(Knob *knob, const Knob *before);
void knob_add_settings(Arena *arena, const Knob *knob, Settings *out);

#endif
