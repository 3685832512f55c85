/* Traces a frame, a short step at a time. Its samples are kept for as long as later frames would
 * give the same, which is so when only the lights' colours or the finish have changed. How the work
 * is cut into steps changes no pixel. */
#ifndef RENDER_TRACE_TRACER_H
#define RENDER_TRACE_TRACER_H

#include "render/trace/wave.h"

typedef struct TraceProgress {
    uint32_t samples, wanted; /* For each pixel. */
    double share;             /* Of the work, from 0 to 1. */
    double longest_step;      /* In seconds. No submission took longer. */
    bool was_cut_short;       /* Some rays passed so many boxes that they were given up. */
} TraceProgress;

#define TRACE_WAS_CUT_SHORT                                                                       \
    "some rays were given up among thousands of meshes or triangles that overlap, so the traced " \
    "picture may be wrong there"

/* A film, and the work on it. */
typedef struct Exposure {
    Film film;
    Wave wave;
    uint32_t slot_count; /* For the next wave. */
    double wave_step;    /* The longest of this wave's steps, in seconds. */
} Exposure;

/* Zeroed to start. */
typedef struct Tracer {
    World world;
    Sources sources;
    Exposure picture, probe;
    DevelopPass develop;

    uint64_t film_key;
    double longest_step;
    bool was_cut_short;
} Tracer;

/* These are for a frame that is traced, and come after its other passes. */

TraceProgress tracer_progress(const Tracer *tracer, const FrameData *frame);

/* Does a little more, if it is not done, and waits for that. It aims to take under `seconds`. */
bool tracer_step(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                 double seconds, Error *error);

/* As film_develop, once the progress has a sample. */
GpuResource *tracer_develop(Tracer *tracer, const PassContext *context);

static inline size_t tracer_source_count(const FrameData *frame)
{
    return SOURCE_LIGHTS + SHARES_OF_LIGHT * frame->trace.lights.count;
}

/* Follows one pixel's paths again. `sources` gets the light from each, and `cover` how much of the
 * pixel the scene covers. */
typedef struct TracedPixel {
    uint2 at;
    Vec3 *sources;
    float cover;
} TracedPixel;
bool tracer_explain(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                    TracedPixel *pixel, Error *error);

void tracer_forget(Tracer *tracer); /* Its samples. */
void tracer_release(Tracer *tracer);

#endif
