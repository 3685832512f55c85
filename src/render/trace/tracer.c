#include "render/trace/tracer.h"

#include "base/system.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_SLOTS = 1024, MOST_GROWTH = 4 };

/* Windows resets a GPU after 2 s in one submission, and a step has several. */
#define LONGEST_GPU_STEP 0.05

static bool holds_frame(const Tracer *tracer, const FrameData *frame)
{
    return tracer->film_key == frame->trace.film_key &&
           tracer->picture.film.goal <= frame->trace.samples;
}

TraceProgress tracer_progress(const Tracer *tracer, const FrameData *frame)
{
    TraceProgress progress = {.wanted = frame->trace.samples};
    if (holds_frame(tracer, frame)) {
        const Film *film = &tracer->picture.film;
        const double of_goal = (double)film->next_pixel / film->pixel_count;
        progress.samples = film->samples;
        progress.share = (film->samples + of_goal * (film->goal - film->samples)) / progress.wanted;
        progress.longest_step = tracer->longest_step;
        progress.was_cut_short = tracer->was_cut_short;
    }
    return progress;
}

/* Sends all that the frame's paths need, and fills in the constants that say where that is. */
static bool prepare(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                    struct TraceConstants *constants, Error *error)
{
    if (!world_build(&tracer->world, context, geometry, error)) {
        return false;
    }
    sources_send(&tracer->sources, context);

    const Traced *traced = context->frame->scenery->traced;
    const uint32_t light_count = (uint32_t)context->frame->trace.lights.count;
    const uint32_t lights_tried = light_count > MOST_MIXED_LIGHTS ? PICKED_LIGHTS : light_count;
    const uint32_t rays_for_light = constants->layout == LAYOUT_BY_SOURCE ? 2 : 1;
    constants->root = tracer->world.root;
    constants->instance_count = tracer->world.instance_count;
    constants->has_emitters = tracer->world.has_emitters;
    constants->family_count = (uint32_t)traced->families.count;
    constants->kind_starts = traced->kind_starts;
    constants->light_root = tracer->sources.light_root;
    constants->has_sky_odds = tracer->sources.has_sky_odds;
    constants->shadow_rays =
        lights_tried * rays_for_light + constants->has_sky_odds + constants->has_emitters;
    constants->path_rows = PATH_HEADER_ROWS + RAY_ROWS * (1 + constants->shadow_rays) +
                           constants->tally_rows + CONTACT_ROWS +
                           (traced_has_kind(traced, KIND_LAYERED) ? CONTACT_LAYER_ROWS : 0);
    return true;
}

static void begin_exposure(Exposure *exposure, const struct TraceConstants *constants)
{
    film_load(&exposure->film, constants);
    exposure->wave.is_running = false;
    exposure->slot_count = FEWEST_SLOTS;
}

static bool begin_picture(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                          Error *error)
{
    struct TraceConstants constants = context->frame->trace.constants;
    tracer_forget(tracer);
    if (!prepare(tracer, context, geometry, &constants, error)) {
        return false;
    }
    begin_exposure(&tracer->picture, &constants);
    tracer->film_key = context->frame->trace.film_key;
    tracer->longest_step = 0;
    tracer->was_cut_short = false;
    return true;
}

static void size_next_wave(Exposure *exposure, double seconds)
{
    const struct WaveRange *last = &exposure->wave.range;
    const double count = (double)last->pixel_count * last->lanes;
    const double would_fit = count * seconds / exposure->wave_step;
    const double most =
        fmin((double)exposure->slot_count * MOST_GROWTH, wave_most_slots(&exposure->film));
    /* The end of a strip may have left it too few to judge by. */
    const bool was_short = count < exposure->slot_count / 2.0 && exposure->wave_step < seconds;
    const double chosen = was_short ? fmax(would_fit, exposure->slot_count) : would_fit;
    exposure->slot_count = (uint32_t)fmax(fmin(chosen, most), FEWEST_SLOTS);
}

static bool take_step(Tracer *tracer, const PassContext *context, Exposure *exposure,
                      double seconds, Error *error)
{
    const Waving waving = {.context = context,
                           .world = &tracer->world,
                           .sources = &tracer->sources,
                           .film = &exposure->film};
    Wave *wave = &exposure->wave;
    if (!wave->is_running) {
        wave_start(wave, &waving, exposure->slot_count, context->frame->trace.samples);
        exposure->wave_step = 0;
    }
    const double started = system_seconds();
    if (!wave_advance(wave, &waving, error)) {
        tracer_forget(tracer);
        return false;
    }
    exposure->wave_step = fmax(exposure->wave_step, system_seconds() - started);
    tracer->was_cut_short |= wave->cut_short > 0;
    if (!wave->is_running) {
        const bool is_software = gpu_adapter(context->gpu)->software;
        size_next_wave(exposure, is_software ? seconds : fmin(seconds, LONGEST_GPU_STEP));
    }
    return true;
}

bool tracer_step(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                 double seconds, Error *error)
{
    if (!holds_frame(tracer, context->frame) && !begin_picture(tracer, context, geometry, error)) {
        return false;
    }
    Exposure *picture = &tracer->picture;
    if (picture->film.samples == context->frame->trace.samples) {
        return true;
    }
    /* The first wave also builds the pipelines. */
    const bool is_first = picture->film.samples == 0 && picture->film.next_pixel == 0;
    const bool ok = take_step(tracer, context, picture, seconds, error);
    if (!is_first) {
        tracer->longest_step = fmax(tracer->longest_step, picture->wave_step);
    }
    return ok;
}

GpuResource *tracer_develop(Tracer *tracer, const PassContext *context)
{
    return film_develop(&tracer->picture.film, &tracer->develop, context);
}

static bool read_pixel(Film *film, const PassContext *context, TracedPixel *pixel, Error *error)
{
    Vec4 *rows = NEW(Vec4, film->constants.tally_rows);
    const bool ok = pass_read(context, film_strip(film, context, 0), rows,
                              film->constants.tally_rows * sizeof *rows, error);
    const float count = (float)film->samples;
    for (size_t i = 0; ok && i < tracer_source_count(context->frame); i++) {
        pixel->sources[i] = glms_vec3_divs(glms_vec3(rows[TALLY_LAYERS + i]), count);
    }
    pixel->cover = 1 - glm_clamp_zo(glms_vec3_min(glms_vec3(rows[TALLY_GAP])) / count);
    free(rows);
    return ok;
}

bool tracer_explain(Tracer *tracer, const PassContext *context, const Geometry *geometry,
                    TracedPixel *pixel, Error *error)
{
    const FrameData *frame = context->frame;
    struct TraceConstants constants = frame->trace.constants;
    constants.corner = pixel->at;
    constants.size = (uint2){.x = 1, .y = 1};
    constants.layout = LAYOUT_BY_SOURCE;
    constants.tally_rows = TALLY_LAYERS + (uint32_t)tracer_source_count(frame);
    if (!holds_frame(tracer, frame)) {
        tracer_forget(tracer); /* What it was lit by is about to be replaced. */
    }
    if (!prepare(tracer, context, geometry, &constants, error)) {
        return false;
    }
    begin_exposure(&tracer->probe, &constants);
    bool ok = true;
    while (ok && tracer->probe.film.samples < frame->trace.samples) {
        ok = take_step(tracer, context, &tracer->probe, LONGEST_GPU_STEP, error);
    }
    return ok && read_pixel(&tracer->probe.film, context, pixel, error);
}

void tracer_forget(Tracer *tracer)
{
    tracer->film_key = 0;
}

void tracer_release(Tracer *tracer)
{
    world_release(&tracer->world);
}
