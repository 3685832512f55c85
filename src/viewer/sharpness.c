#include "viewer/sharpness.h"

#include "base/memory.h"

#include <math.h>

enum { COARSEST = 6 };

#define WANTED_SECONDS 0.04
#define SLOW_SECONDS 0.08 /* A picture that is quicker is left as it is. */
#define REST_SECONDS 0.25 /* Longer than the gaps between a wheel's clicks. */

void sharpness_note_steering(Sharpness *sharpness, double now)
{
    sharpness->steered_at = now;
}

/* Time goes by the pixels, for the most part. */
void sharpness_note_picture(Sharpness *sharpness, uint32_t coarseness, double seconds)
{
    const bool was_rough = sharpness->is_rough;
    sharpness->is_rough = coarseness > SHARP;
    if (!sharpness->is_rough) {
        const double enough = seconds > SLOW_SECONDS ? ceil(sqrt(seconds / WANTED_SECONDS)) : SHARP;
        sharpness->while_steering = (uint32_t)fmin(enough, COARSEST);
    } else if (was_rough && seconds > SLOW_SECONDS) { /* The first also makes new targets. */
        sharpness->while_steering = MIN(coarseness + 1, COARSEST);
    }
}

uint32_t sharpness_choose(const Sharpness *sharpness, double now)
{
    const bool is_steering = now - sharpness->steered_at < REST_SECONDS;
    return is_steering ? MAX(sharpness->while_steering, SHARP) : SHARP;
}

bool sharpness_is_owed(const Sharpness *sharpness, double now)
{
    return sharpness->is_rough && sharpness_choose(sharpness, now) == SHARP;
}
