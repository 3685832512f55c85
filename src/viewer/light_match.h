/* Makes the selected light give one pixel a colour that the user chooses.
 *
 * The pixel is probed twice, once with the light brighter. Its light is linear in the light's, so
 * from those two any colour can be solved for at once. */
#ifndef VIEWER_LIGHT_MATCH_H
#define VIEWER_LIGHT_MATCH_H

#include "studio/match/fit.h"
#include "studio/match/knobs.h"
#include "viewer/assignments.h"
#include "viewer/selection.h"

typedef enum MatchStep { MATCH_OFF, MATCH_AWAITS_PIXEL, MATCH_HAS_PIXEL } MatchStep;

/* Zeroed is off. */
typedef struct LightMatch {
    MatchStep step;
    uint32_t selection_stamp; /* It lasts while the selection has this `times_set`. */
    /* Once it has a pixel. */
    Finishing finishing;
    FitPixel pixel; /* Its `wanted` is the user's choice. */
    Vec3 slope;     /* The light that a white of intensity 1 adds to it. */
    Knob start;     /* The light, as it was then. */
    bool is_out_of_reach;
} LightMatch;

/* The selection is a light. It fails for one whose copies each have a colour of their own. */
bool light_match_begin(LightMatch *match, const Selection *selection, Error *error);
MatchStep light_match_step(const LightMatch *match, const Selection *selection);

/* For the second probe. It is none unless a pixel is awaited. */
Brightening light_match_brightening(const LightMatch *match, const Selection *selection,
                                    const Moment *moment);
/* It fails, and goes on waiting, if the light does not reach that pixel. */
bool light_match_take_probes(LightMatch *match, const Selection *selection, const Moment *moment,
                             const Probe *plain, const Probe *brighter, Error *error);

/* Adds the light's colour and intensity that come nearest to these levels. */
void light_match_solve(LightMatch *match, const Selection *selection, Vec3 levels,
                       Assignments *out);

#endif
