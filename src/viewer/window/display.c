#include "viewer/window/display.h"

#include <assert.h>

/* Counting and seeking NaNs wait for the GPU, so a moving picture gets them only so often. */
#define COUNT_EVERY_SECONDS 0.5
#define SEEK_NANS_EVERY_SECONDS 1.0

#define NEW_FRAME_WEIGHT 0.05F /* In the average, which so follows about 20 frames. */
enum { MS_PER_SECOND = 1000 };

void display_release(Display *display)
{
    renderer_destroy(display->renderer);
    gpu_destroy(display->gpu);
    display->renderer = NULL;
    display->gpu = NULL;
}

bool display_start(Display *display, const Stage *stage, Error *error)
{
    reloader_set_renderer(display->reloader, NULL);
    display_release(display);
    display->sharpness = (Sharpness){0};
    display->gpu = gpu_create(&display->gpu_desc, error);
    display->gpu_desc.lose_at_submit = 0; /* A test loses only the first device. */
    if (!display->gpu) {
        return false;
    }
    display->renderer = renderer_create(display->gpu);
    reloader_set_renderer(display->reloader, display->renderer);
    if (stage) {
        renderer_set_stage(display->renderer, stage);
    }
    return true;
}

void display_set_stage(Display *display, const Stage *stage)
{
    renderer_set_stage(display->renderer, stage);
}

void display_forget_picture(Display *display)
{
    if (display->renderer) {
        renderer_forget_picture(display->renderer);
    }
    display->sharpness = (Sharpness){0};
}

static Shot make_shot(const Display *display, const Viewpoint *viewpoint, uint32_t coarseness)
{
    return (Shot){
        .camera = viewpoint_camera(viewpoint,
                                   (float)display->picture_width / (float)display->picture_height),
        .width = MAX(display->picture_width / coarseness, 1),
        .height = MAX(display->picture_height / coarseness, 1),
        .moment = viewpoint->moment,
    };
}

static bool draw_shot(Display *display, const Shot *shot, uint32_t coarseness, Error *error)
{
    display->coarseness = coarseness;
    return renderer_draw(display->renderer, shot, error) &&
           refining_restart(&display->refining, display->renderer, error);
}

static bool draw_picture(Display *display, const Viewpoint *viewpoint, uint32_t coarseness,
                         Error *error)
{
    const Shot shot = make_shot(display, viewpoint, coarseness);
    return draw_shot(display, &shot, coarseness, error);
}

/* The GPU must have just finished it. */
static void count_picture(Display *display, double now)
{
    Error ignored; /* Presenting meets the same failure. */
    display->counted_at = now;
    display->meter.gpu_ms = (float)gpu_last_times(display->gpu).seconds * MS_PER_SECOND;
    renderer_counts(display->renderer, &display->meter.counts, &ignored);
}

static void seek_nans(Display *display, double now, Notices *notices)
{
    display->nans_sought_at = now;
    Diagnostics found = {0};
    Error ignored; /* Presenting meets the same failure. */
    renderer_warn_of_nans(display->renderer, &found, &ignored);
    if (found.warnings > 0) {
        notices_warn(notices, &found);
        display->warned_of_nans = true;
    }
    diagnostics_release(&found);
}

static void examine_picture(Display *display, const DisplayFrame *frame, double begun,
                            Notices *notices)
{
    const bool is_sharp = display->coarseness == SHARP;
    const bool is_still = !viewpoint_is_playing(frame->viewpoint, frame->stage);
    const bool count_is_due = is_still || begun - display->counted_at > COUNT_EVERY_SECONDS;
    const bool counts = frame->counts && count_is_due;
    /* A software driver has no work to overlap with ours, so waiting to time it costs nothing. */
    const bool is_timed = gpu_adapter(display->gpu)->software;
    Error ignored; /* Presenting meets the same failure. */
    const bool is_finished = (counts || is_timed) && gpu_finish(display->gpu, &ignored);
    if (is_timed) {
        sharpness_note_picture(&display->sharpness, display->coarseness, system_seconds() - begun);
    }
    if (counts && is_finished) {
        count_picture(display, begun);
    }
    const bool search_is_due =
        is_still || begun - display->nans_sought_at >= SEEK_NANS_EVERY_SECONDS;
    if (!display->warned_of_nans && search_is_due && is_sharp) {
        seek_nans(display, begun, notices);
    }
}

static bool refine_picture(Display *display, Notices *notices, Error *error)
{
    const bool was_cut_short = renderer_trace_progress(display->renderer).was_cut_short;
    const bool ok = refining_advance(&display->refining, display->renderer, display->gpu, error);
    if (renderer_trace_progress(display->renderer).was_cut_short && !was_cut_short) {
        notices_say(notices, "warning: %s", TRACE_WAS_CUT_SHORT);
    }
    return ok;
}

/* The panels are drawn even if the picture fails, since they have to say so. */
static void fill_image(Display *display, const DisplayFrame *frame, GpuResource *image,
                       ScreenSize size, Notices *notices)
{
    const GpuRect area = frame->overlay->picture_area;
    const bool is_resized = (uint32_t)area.width != display->picture_width ||
                            (uint32_t)area.height != display->picture_height;
    display->picture_width = (uint32_t)area.width;
    display->picture_height = (uint32_t)area.height;
    Error error;
    bool has_picture = true;
    if (frame->stage && (frame->picture_is_stale || is_resized)) {
        const double now = system_seconds();
        /* A traced picture may need only mixing anew, and would be lost at another size. */
        const bool shows_traced = display->refining.shown_samples > 0;
        const uint32_t coarseness =
            shows_traced ? SHARP : sharpness_choose(&display->sharpness, now);
        has_picture = draw_picture(display, frame->viewpoint, coarseness, &error);
        if (has_picture) {
            examine_picture(display, frame, now, notices);
        } else {
            display->sharpness = (Sharpness){0}; /* Drawing it again would not mend it. */
            display->refining.has_failed = true;
        }
    } else if (frame->stage && display->coarseness == SHARP) {
        has_picture = refine_picture(display, notices, &error);
    }
    display->meter.traced = renderer_trace_progress(display->renderer);
    const bool is_filled = renderer_present(display->renderer, display->shaders, image, size.width,
                                            size.height, frame->overlay, &error);
    if (!has_picture || !is_filled) {
        notices_offer_problem(notices, &error);
    }
}

DrawResult display_draw(Display *display, const DisplayFrame *frame, ScreenSize *size,
                        Notices *notices, Error *error)
{
    const bool vsync = !frame->stage || frame->stage->scene.file.render.vsync;
    GpuResource *image = gpu_acquire(display->gpu, &size->width, &size->height, vsync);
    if (image) {
        fill_image(display, frame, image, *size, notices);
    }
    if (!gpu_present(display->gpu, image, error)) {
        return DRAW_DEVICE_FAILED;
    }
    return image ? DRAW_SHOWN : DRAW_SKIPPED;
}

bool display_is_refining(const Display *display)
{
    return display->renderer && refining_is_due(&display->refining, display->renderer);
}

void display_time_frame(Display *display, double seconds)
{
    FrameMeter *meter = &display->meter;
    const float ms = (float)seconds * MS_PER_SECOND;
    meter->frame_ms = meter->frame_ms > 0 ? glm_lerp(meter->frame_ms, ms, NEW_FRAME_WEIGHT) : ms;
}

bool display_take_picture(Display *display, const Viewpoint *viewpoint, Picture *out, Error *error)
{
    return draw_picture(display, viewpoint, SHARP, error) &&
           renderer_read(display->renderer, out, error);
}

bool display_probe(Display *display, const ProbeSpot *spot, Probe *out, Error *error)
{
    assert(spot->x < display->picture_width && spot->y < display->picture_height);
    Shot shot = make_shot(display, spot->viewpoint, SHARP);
    shot.brightening = spot->brightening;
    return draw_shot(display, &shot, SHARP, error) &&
           renderer_probe(display->renderer, spot->x, spot->y, out, error);
}
