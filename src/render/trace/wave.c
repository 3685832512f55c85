#include "render/trace/wave.h"

#include "render/materials.h"

#include <stdlib.h>

enum {
    ROUNDS_AT_ONCE = 5,
    MOST_SLOTS = 1 << 21,
    MOST_LANES = 1024,
    FEWEST_LANES = 4, /* With room for fewer, turns do better. */
    MOST_TURNS = 32,
    TICKET_SIZE = sizeof(uint32_t[2]),
};
#define MOST_BYTES (512 * BYTES_PER_MIB) /* As far as a view of words reaches. */

static uint64_t path_size(const Film *film)
{
    return film->constants.path_rows * sizeof(uint4);
}

uint32_t wave_most_slots(const Film *film)
{
    return (uint32_t)MIN(MOST_BYTES / path_size(film), MOST_SLOTS);
}

static uint32_t group_count(const Wave *wave)
{
    return wave->range.pixel_count * wave->range.lanes / TRACE_GROUP;
}

static GpuBindings bind(const Wave *wave, const Waving *waving)
{
    const PassContext *context = waving->context;
    GpuBindings bindings = film_bindings(waving->film, context, wave->range);
    world_bind(waving->world, &bindings);
    sources_bind(waving->sources, context, &bindings);
    bindings.resources[SLOT_QUEUE] = wave->queue.resource;
    bindings.resources[SLOT_SPANS] = wave->spans.resource;
    bindings.writable[WRITABLE_PATHS] = wave->paths.resource;
    bindings.writable[WRITABLE_TICKETS] = wave->tickets.resource;
    bindings.writable[WRITABLE_COUNTERS] = wave->counters.resource;
    bindings.writable[WRITABLE_QUEUE] = wave->queue.resource;
    bindings.writable[WRITABLE_SPANS] = wave->spans.resource;
    bindings.writable[WRITABLE_DISPATCHES] = wave->dispatches.resource;
    bindings.writable[WRITABLE_FILM] = film_strip(waving->film, context, wave->range.first_pixel);
    return bindings;
}

/* The film is finished a few samples at a time, and fewer at first, so that a window soon has
 * something to show. */
static struct WaveRange choose_paths(Film *film, uint32_t slot_count, uint32_t samples)
{
    const uint32_t left_in_strip = film_strip_end(film, film->next_pixel) - film->next_pixel;
    const uint32_t in_blocks = MAX(slot_count / TRACE_GROUP, 1) * TRACE_GROUP;
    struct WaveRange range = {.first_pixel = film->next_pixel,
                              .pixel_count = MIN(in_blocks, left_in_strip),
                              .first_sample = film->samples,
                              .lanes = 1,
                              .turns = 1};
    const uint32_t wanted = samples - film->samples;
    const uint32_t room_for_lanes = in_blocks / film->pixel_count;
    if (film->next_pixel > 0) {
        range.turns = film->goal - film->samples;
    } else if (room_for_lanes >= FEWEST_LANES) {
        range.lanes = MIN(MIN(room_for_lanes, MOST_LANES), wanted);
    } else {
        range.turns = MIN(CLAMP(film->samples / 2, 1, MOST_TURNS), wanted);
    }
    film->goal = film->samples + range.lanes * range.turns;
    return range;
}

static uint32_t bin_count(const Film *film)
{
    return 2 * film->constants.family_count + 1;
}

/* At first the whole span holds every path, and no bin has any. */
static void clear_queue(Wave *wave, const PassContext *context, uint32_t bins)
{
    const size_t count = (size_t)SPAN_WORDS * (SPAN_BINS + bins);
    uint32_t *words = NEW(uint32_t, count);
    pass_send(context, &wave->counters, "counters", GPU_R32U, words,
              (COUNTER_BINS + bins) * sizeof *words);
    words[SPAN_WORDS * SPAN_WHOLE + 1] = group_count(wave) * TRACE_GROUP;
    pass_send(context, &wave->spans, "spans", GPU_R32U, words, count * sizeof *words);
    words[0] = group_count(wave);
    words[1] = 1;
    words[2] = 1;
    pass_send(context, &wave->dispatches, "dispatches", GPU_R32U, words, count * sizeof *words);
    free(words);
}

void wave_start(Wave *wave, const Waving *waving, uint32_t slot_count, uint32_t samples)
{
    const PassContext *context = waving->context;
    Film *film = waving->film;
    wave->range = choose_paths(film, MIN(slot_count, wave_most_slots(film)), samples);
    wave->is_running = true;

    const uint64_t count = (uint64_t)group_count(wave) * TRACE_GROUP;
    pass_scratch(context, &wave->paths, "paths", GPU_R32U, count * path_size(film));
    pass_scratch(context, &wave->tickets, "tickets", GPU_R32U, count * TICKET_SIZE);
    pass_scratch(context, &wave->queue, "queue", GPU_R32U, count * sizeof(uint32_t));
    clear_queue(wave, context, bin_count(film));

    const GpuBindings bindings = bind(wave, waving);
    pass_dispatch(context, (Variant){.program = PROGRAM_TRACE_START}, &bindings, group_count(wave),
                  1);
}

static void ask_families(const Wave *wave, const Waving *waving, GpuBindings bindings)
{
    const PassContext *context = waving->context;
    const Traced *traced = context->frame->scenery->traced;
    struct TraceConstants constants = waving->film->constants;
    constants.wave = wave->range;
    for (constants.family = 0; constants.family < traced->families.count; constants.family++) {
        const TracedFamily *family = &traced->families.items[constants.family];
        const GpuMaterial *now = frame_material(context->frame, family->material);
        material_bind(context, family->material, &bindings);
        bindings.user[STAGE_PIXEL] = pass_user_bindings(context, &now->surface, family->shader);
        bindings.constants[CONSTANTS_TRACE] = PASS_CONSTANTS(context, constants);
        pass_dispatch_indirect(context, family->shader, &bindings, wave->dispatches.resource,
                               SPAN_BINS + constants.family);
    }
}

static void run_round(const Wave *wave, const Waving *waving)
{
    const PassContext *context = waving->context;
    const GpuBindings bindings = bind(wave, waving);
    pass_dispatch_indirect(context, (Variant){.program = PROGRAM_TRACE_FOLLOW}, &bindings,
                           wave->dispatches.resource, SPAN_WHOLE);
    pass_dispatch(context, (Variant){.program = PROGRAM_TRACE_PLAN}, &bindings, 1, 1);
    pass_dispatch(context, (Variant){.program = PROGRAM_TRACE_LINE_UP}, &bindings,
                  group_count(wave), 1);
    pass_dispatch_indirect(context, (Variant){.program = PROGRAM_TRACE_NEXT_TURN}, &bindings,
                           wave->dispatches.resource, SPAN_BINS + bin_count(waving->film) - 1);
    ask_families(wave, waving, bindings);
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++) {
        if (traced_has_kind(context->frame->scenery->traced, kind)) {
            pass_dispatch_indirect(context, kind_scatter_variant(kind), &bindings,
                                   wave->dispatches.resource, SPAN_KINDS + kind);
        }
    }
}

static void gather(Wave *wave, const Waving *waving)
{
    Film *film = waving->film;
    const GpuBindings bindings = bind(wave, waving);
    pass_dispatch(waving->context, (Variant){.program = PROGRAM_TRACE_GATHER}, &bindings,
                  wave->range.pixel_count / TRACE_GROUP, film->constants.tally_rows);

    film->next_pixel += wave->range.pixel_count;
    if (film->next_pixel == film->pixel_count) {
        film->next_pixel = 0;
        film->samples = film->goal;
    }
    wave->is_running = false;
}

bool wave_advance(Wave *wave, const Waving *waving, Error *error)
{
    const PassContext *context = waving->context;
    for (int round = 0; round < ROUNDS_AT_ONCE; round++) {
        run_round(wave, waving);
        if (!gpu_submit(context->gpu, error)) {
            return false;
        }
    }
    struct {
        uint32_t start, count, cut_short;
    } whole;
    if (!pass_read(context, wave->spans.resource, &whole, sizeof whole, error)) {
        return false;
    }
    wave->cut_short = whole.cut_short;
    if (whole.count == 0) {
        gather(wave, waving);
    }
    return true;
}
