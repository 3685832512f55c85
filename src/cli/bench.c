/* diorama bench: times frames with no window, waiting for the GPU after each. */
#include "cli/studio.h"
#include "viewer/navigation.h"

#include <stdlib.h>

enum { DEFAULT_FRAMES = 60, WARM_UP_FRAMES = 3 };

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_times(Text *out, bool json, const char *name, double *seconds, uint32_t count)
{
    qsort(seconds, count, sizeof *seconds, compare_times);
    text_format(
        out, json ? ", \"%s\": {\"median\": %.3f, \"p99\": %.3f}" : "\n%-15s median %.3f, p99 %.3f",
        name, seconds[count / 2] * 1000, seconds[(size_t)count * 99 / 100] * 1000);
}

Fault command_bench(Options *options)
{
    const double started = system_seconds();
    const uint32_t count = options->frames ? options->frames : DEFAULT_FRAMES;
    double *frame = ARENA_NEW(&options->arena, double, 3 * (size_t)count), *cpu = frame + count,
           *gpu = cpu + count;
    Studio studio;
    Shot shot;
    FrameCounts counts;
    studio_init(&studio, options, true);
    bool ok = studio_open(&studio, options->words.items[0]) && studio_shot(&studio, NULL, &shot);
    const double loaded = system_seconds();
    if (ok) {
        shot.camera = camera_settle(&shot.camera, studio.stage->framed_bounds,
                                    (float)shot.width / (float)shot.height);
    }
    double first = 0;
    for (uint32_t i = 0; ok && i < WARM_UP_FRAMES + count; i++) {
        const uint32_t slot = i < WARM_UP_FRAMES ? 0 : i - WARM_UP_FRAMES;
        const double begin = system_seconds();
        shot.moment.time = options->time + i / 60.0;
        if (shot.camera.control == CONTROL_FLY) {
            camera_fly(&shot.camera, VEC3(0, 0, 1), 1 / 60.0F);
        }
        ok = studio_draw(&studio, &shot, NULL);
        cpu[slot] = system_seconds() - begin;
        ok = ok && gpu_finish(studio.gpu, &studio.error);
        frame[slot] = system_seconds() - begin;
        gpu[slot] = ok ? gpu_last_seconds(studio.gpu) : 0;
        first = i ? first : system_seconds();
    }
    if (!ok || !renderer_counts(studio.renderer, &counts, &studio.error)) {
        return studio_finish(&studio, false);
    }
    const struct {
        const char *name;
        double value;
    } figures[] = {{"entities", studio.stage->scene.expansion->count},
                   {"drawn", counts.drawn},
                   {"draw_calls", counts.draw_calls},
                   {"load_ms", (loaded - started) * 1000},
                   {"first_frame_ms", (first - started) * 1000},
                   {"host_bytes", (double)system_peak_memory()},
                   {"gpu_bytes", (double)gpu_memory_in_use(studio.gpu)}};
    Text out = {0};
    text_add(&out, options->json ? "{\"adapter\": " : "adapter         ");
    text_add_json(&out, gpu_adapter(studio.gpu)->name);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        text_format(&out, options->json ? ", \"%s\": %.*f" : "\n%-15s %.*f", figures[i].name,
                    string_ends_with(figures[i].name, "_ms"), figures[i].value);
    }
    add_times(&out, options->json, "frame_ms", frame, count);
    add_times(&out, options->json, "cpu_ms", cpu, count);
    add_times(&out, options->json, "gpu_ms", gpu, count);
    text_add(&out, options->json ? "}\n" : "\n");
    return studio_finish(&studio, studio_print(&studio, &out));
}
