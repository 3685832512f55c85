/* diorama bench: times frames with no window, waiting for the GPU after each. */
#include "cli/commands.h"
#include "syntax/writer.h"
#include "viewer/navigation.h"

#include <stdlib.h>

enum { DEFAULT_FRAMES = 60 };
enum { WARM_UP_FRAMES = 3 }; /* They build pipelines and upload assets, and are not counted. */
#define SCENE_FPS 60.0       /* The scene moves on as it would at this rate. */
#define MS_PER_SECOND 1000

/* One time for each counted frame, in seconds. */
typedef struct Timings {
    uint32_t count, warm_up_count;
    double *whole, *cpu;
    GpuTimes *gpu;
    /* Moments, by system_seconds. */
    double started_at, loaded_at, first_frame_at;
} Timings;

/* One line of the result. */
typedef struct Figure {
    const char *name;
    double value;
    int decimals;
} Figure;

/* One line too, in milliseconds. */
typedef struct Spread {
    const char *name;
    double median, p99;
} Spread;

enum { FIGURES_OF_TRACING = 2 }; /* They come last. */
enum { SPREAD_DECIMALS = 3, NAME_COLUMNS = 16, PASS_INDENT = 2 };

typedef struct Report {
    const char *adapter;
    const Figure *figures;
    size_t figure_count;
    const Spread *spreads;
    size_t spread_count;
    const Spread *passes; /* Of the GPU's time. */
    size_t pass_count;
} Report;

static bool time_frames(Studio *studio, Shot shot, Timings *timings, Error *error)
{
    const double start_time = shot.moment.time;
    const float aspect = (float)shot.width / (float)shot.height;
    if (!camera_moves(&shot.camera)) {
        shot.camera = camera_settle(&shot.camera, studio->stage, aspect, &shot.moment);
    }
    for (uint32_t i = 0; i < timings->warm_up_count + timings->count; i++) {
        const double begun = system_seconds();
        shot.moment.time = start_time + i / SCENE_FPS;
        if (shot.camera.control == CONTROL_FLY) {
            const Vec3 forward = VEC3(0, 0, 1);
            camera_fly(&shot.camera, forward, (float)(1 / SCENE_FPS));
        }
        if (studio->renderer) {
            renderer_forget_traced(studio->renderer);
        }
        if (!studio_draw(studio, &shot, error)) {
            return false;
        }
        const double recorded = system_seconds();
        if (!gpu_finish(studio->gpu, error)) {
            return false;
        }
        const double finished = system_seconds();
        if (i == 0) {
            timings->first_frame_at = finished;
            gpu_time_spans(studio->gpu); /* Until the first frame, there may be no device. */
        }
        if (i >= timings->warm_up_count) {
            const uint32_t counted = i - timings->warm_up_count;
            timings->whole[counted] = finished - begun;
            timings->cpu[counted] = recorded - begun;
            timings->gpu[counted] = gpu_last_times(studio->gpu);
        }
    }
    return true;
}

static int compare_times(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    if (a == b) {
        return 0;
    }
    return a < b ? -1 : 1;
}

/* Sorts `seconds`. */
static Spread find_spread(const char *name, double *seconds, size_t count)
{
    qsort(seconds, count, sizeof *seconds, compare_times);
    return (Spread){.name = name,
                    .median = seconds[count / 2] * MS_PER_SECOND,
                    .p99 = seconds[count * 99 / 100] * MS_PER_SECOND};
}

/* Fills in one for each pass, and returns that of the whole frame. */
static Spread find_gpu_spreads(const Timings *timings, Spread *passes)
{
    double *seconds = NEW(double, timings->count);
    for (uint32_t pass = 0; pass < timings->gpu[0].span_count; pass++) {
        for (uint32_t frame = 0; frame < timings->count; frame++) {
            seconds[frame] = timings->gpu[frame].spans[pass].seconds;
        }
        passes[pass] = find_spread(timings->gpu[0].spans[pass].name, seconds, timings->count);
    }
    for (uint32_t frame = 0; frame < timings->count; frame++) {
        seconds[frame] = timings->gpu[frame].seconds;
    }
    const Spread whole = find_spread("gpu_ms", seconds, timings->count);
    free(seconds);
    return whole;
}

static void write_text_spreads(const Spread *spreads, size_t count, int indent, Text *out)
{
    for (size_t i = 0; i < count; i++) {
        text_format(out, "%*s%-*s median %.*f, p99 %.*f\n", indent, "", NAME_COLUMNS - indent,
                    spreads[i].name, SPREAD_DECIMALS, spreads[i].median, SPREAD_DECIMALS,
                    spreads[i].p99);
    }
}

static void write_text(const Report *report, Text *out)
{
    text_format(out, "%-*s ", NAME_COLUMNS, "adapter");
    text_add_json(out, report->adapter);
    text_add(out, "\n");
    for (size_t i = 0; i < report->figure_count; i++) {
        const Figure *figure = &report->figures[i];
        text_format(out, "%-*s %.*f\n", NAME_COLUMNS, figure->name, figure->decimals,
                    figure->value);
    }
    write_text_spreads(report->spreads, report->spread_count, 0, out);
    write_text_spreads(report->passes, report->pass_count, PASS_INDENT, out);
}

static void write_json_spreads(const Spread *spreads, size_t count, JsonWriter *json)
{
    for (size_t i = 0; i < count; i++) {
        json_begin_object(json, spreads[i].name, JSON_INLINE);
        json_write_fixed(json, "median", spreads[i].median, SPREAD_DECIMALS);
        json_write_fixed(json, "p99", spreads[i].p99, SPREAD_DECIMALS);
        json_end_object(json);
    }
}

static void write_json(const Report *report, Text *out)
{
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_write_string(&json, "adapter", report->adapter);
    for (size_t i = 0; i < report->figure_count; i++) {
        const Figure *figure = &report->figures[i];
        json_write_fixed(&json, figure->name, figure->value, figure->decimals);
    }
    write_json_spreads(report->spreads, report->spread_count, &json);
    json_begin_object(&json, "passes_ms", JSON_INLINE);
    write_json_spreads(report->passes, report->pass_count, &json);
    json_end_object(&json);
    json_end_object(&json);
    json_finish(&json);
}

static bool print_report(const Options *options, Studio *studio, Timings *timings, Error *error)
{
    FrameCounts counts;
    if (!renderer_counts(studio->renderer, &counts, error)) {
        return false;
    }
    const double load_seconds = timings->loaded_at - timings->started_at;
    const double first_frame_seconds = timings->first_frame_at - timings->started_at;
    const TraceProgress traced = renderer_trace_progress(studio->renderer);
    const Figure figures[] = {
        {.name = "entities", .value = studio->stage->scene.expansion->count},
        {.name = "drawn", .value = counts.drawn},
        {.name = "draw_calls", .value = counts.draw_calls},
        {.name = "triangles", .value = (double)counts.triangles},
        {.name = "shadow_triangles", .value = (double)counts.shadow_triangles},
        {.name = "load_ms", .value = load_seconds * MS_PER_SECOND, .decimals = 1},
        {.name = "first_frame_ms", .value = first_frame_seconds * MS_PER_SECOND, .decimals = 1},
        {.name = "host_bytes", .value = (double)system_peak_memory()},
        {.name = "gpu_bytes", .value = (double)gpu_memory_in_use(studio->gpu)},
        {.name = "samples", .value = traced.samples},
        {.name = "longest_step_ms", .value = traced.longest_step * MS_PER_SECOND, .decimals = 1},
    };
    Spread passes[GPU_MAX_SPANS];
    const Spread spreads[] = {
        find_spread("frame_ms", timings->whole, timings->count),
        find_spread("cpu_ms", timings->cpu, timings->count),
        find_gpu_spreads(timings, passes),
    };
    /* A traced picture is many submissions, so the GPU's times for the last would mislead. */
    const bool is_traced = traced.wanted > 0;
    const Report report = {
        .adapter = gpu_adapter(studio->gpu)->name,
        .figures = figures,
        .figure_count = COUNT_OF(figures) - (is_traced ? 0 : FIGURES_OF_TRACING),
        .spreads = spreads,
        .spread_count = is_traced ? 1 : COUNT_OF(spreads),
        .passes = passes,
        .pass_count = is_traced ? 0 : timings->gpu[0].span_count,
    };
    Text out = {0};
    if (options->json) {
        write_json(&report, &out);
    } else {
        write_text(&report, &out);
    }
    return command_print(&out, error);
}

/* A traced picture takes so long that one will do, and needs no warming up. */
static void plan_frames(Options *options, const Stage *stage, Timings *timings)
{
    const bool is_traced = render_traces(&stage->scene.file.render);
    const uint32_t usual_count = is_traced ? 1 : DEFAULT_FRAMES;
    timings->count = options->frames > 0 ? options->frames : usual_count;
    timings->warm_up_count = is_traced ? 0 : WARM_UP_FRAMES;
    timings->whole = ARENA_NEW(&options->arena, double, timings->count);
    timings->cpu = ARENA_NEW(&options->arena, double, timings->count);
    timings->gpu = ARENA_NEW(&options->arena, GpuTimes, timings->count);
}

bool command_bench(Options *options, Error *error)
{
    Timings timings = {.started_at = system_seconds()};
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    Shot shot;
    bool ok = studio_open(&studio, options->words.items[0], error) &&
              studio_make_shot(&studio, NULL, &shot, error);
    timings.loaded_at = system_seconds();
    if (ok) {
        plan_frames(options, studio.stage, &timings);
        ok = time_frames(&studio, shot, &timings, error) &&
             print_report(options, &studio, &timings, error);
    }
    studio_release(&studio);
    return ok;
}
