/* Follows a wave of paths to their ends, a few rounds at a time, and adds it to a film.
 *
 * A shader can read the maps of only one family of materials. So each round has these steps:
 *
 *   follow   takes every path to a surface
 *   sort     puts the paths in order of that surface's family
 *   surface  runs once for each family, with the user's shader, and says what is there
 *   scatter  finds the light there, and where the path goes next */
#ifndef RENDER_TRACE_WAVE_H
#define RENDER_TRACE_WAVE_H

#include "render/trace/film.h"
#include "render/trace/sources.h"
#include "render/trace/world.h"

/* Zeroed to start. */
typedef struct Wave {
    FrameResource paths, tickets, queue, counters, spans, dispatches;
    struct WaveRange range;
    bool is_running;
    uint32_t cut_short; /* Its rays that took too many steps, so far. */
} Wave;

/* What a wave works with. */
typedef struct Waving {
    const PassContext *context;
    const World *world;
    const Sources *sources;
    Film *film;
} Waving;

uint32_t wave_most_slots(const Film *film); /* For the memory that they take. */

/* Begins the film's next paths, in about so many slots, but none past this count of samples. */
void wave_start(Wave *wave, const Waving *waving, uint32_t slot_count, uint32_t samples);

/* Submits some rounds, each by itself, and waits for them. Once no path is left, the wave is on the
 * film, and no longer running. */
bool wave_advance(Wave *wave, const Waving *waving, Error *error);

#endif
