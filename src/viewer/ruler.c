#include "viewer/ruler.h"

#include "viewer/keying.h"

#include <math.h>

#define SHORTEST_OPEN_SECONDS 5.0
#define ROOM_FOR_MORE 1.25

double ruler_length(const Stage *stage)
{
    const Scene *scene = &stage->scene;
    const double duration = stage_duration(stage);
    const bool can_be_keyed = !scene->document.root->source->synthetic;
    if (scene->file.render.duration > 0 || !can_be_keyed) {
        return duration;
    }
    return fmax(scene->document.schedule.end * ROOM_FOR_MORE, SHORTEST_OPEN_SECONDS);
}

static double width_of(const Ruler *ruler)
{
    return fmax(ruler->right - ruler->left, 1);
}

float ruler_place(const Ruler *ruler, double time)
{
    return ruler->left + (float)(CLAMP(time / ruler->length, 0, 1) * width_of(ruler));
}

double ruler_step(const Ruler *ruler, float pixels)
{
    const double least = ruler->length * pixels / width_of(ruler);
    const double power = pow(10, floor(log10(least)));
    const double factors[] = {1, 2, 5};
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        if (power * factors[i] >= least) {
            return power * factors[i];
        }
    }
    return power * 10;
}

double ruler_time_at(const Ruler *ruler, float x, const double *key_times, size_t key_count,
                     float reach)
{
    const double exact = CLAMP((x - ruler->left) / width_of(ruler), 0, 1) * ruler->length;
    const double step = ruler_step(ruler, 1);
    double time = fmin(key_time(round(exact / step) * step), ruler->length);
    double nearest = reach * ruler->length / width_of(ruler);
    for (size_t i = 0; i < key_count; i++) {
        if (fabs(key_times[i] - exact) <= nearest) {
            nearest = fabs(key_times[i] - exact);
            time = key_times[i];
        }
    }
    return time;
}
