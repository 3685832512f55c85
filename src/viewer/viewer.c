/* The viewer's loop: take input, take a reload, draw; or else sleep. It joins the controller, which
 * decides, to the window, the panels and the device. */
#include "viewer/viewer.h"

#include "base/console.h"
#include "base/helper.h"
#include "viewer/controller.h"
#include "viewer/panels/panels.h"
#include "viewer/recovery.h"
#include "viewer/window/clipboard.h"
#include "viewer/window/display.h"
#include "viewer/window/input.h"
#include "viewer/window/window.h"

#include <stdlib.h>

enum { FRAMES_WHILE_MOVING = 2 }; /* This one, and one to see whether the movement goes on. */

/* The time that a frame stands for. Dear ImGui needs it above 0, and a stall must not throw the
 * camera far. Sleep does not count, so the frame after it is a short one. */
#define SHORTEST_FRAME_SECONDS 1e-6
#define LONGEST_FRAME_SECONDS 1.0
#define FRAME_AFTER_SLEEP_SECONDS 1e-3

#define MS_PER_SECOND 1000.0
#define SHORTEST_TITLE_MS 0.1                    /* Keeps the rate finite before the first frame. */
enum { ROOMY_WIDTH = 1280, ROOMY_HEIGHT = 720 }; /* The least that suits the panels. */
enum { SCREENSHOT_NAME_BYTES = 64 };

typedef struct Viewer {
    const ViewerDesc *desc;
    Trace trace;
    Loader *loader;
    Reloader *reloader;
    Controller controller;
    Window window;
    Input input;
    Panels panels;
    Display display;
    Recovery recovery;
    Preferences remembered; /* What their file holds. */

    int frames_owed; /* With none, and a picture that is up to date, the viewer sleeps. */
    double last_frame_at;
    Error breakdown; /* Why the window has gone blind, if it has. */
} Viewer;

static void update_title(const Viewer *viewer)
{
    const Controller *controller = &viewer->controller;
    Text title = {0};
    text_format(&title, "%s%s - Diorama", path_name(playlist_path(&controller->playlist)),
                changes_are_unsaved(&controller->changes) ? "*" : "");
    if (controller->closing.is_blind) {
        text_add(&title, " - cannot draw; Ctrl+S saves and closes");
    } else {
        const double fps = MS_PER_SECOND / fmax(viewer->display.meter.frame_ms, SHORTEST_TITLE_MS);
        if (viewer->display.meter.traced.samples > 0) {
            text_format(&title, " - %u samples", viewer->display.meter.traced.samples);
        }
        text_format(&title, " - %.0f fps%s", fps,
                    controller->notices.problems.size > 0 ? " - errors" : "");
    }
    window_set_title(&viewer->window, title.data);
    text_release(&title);
}

static void save_screenshot(Viewer *viewer)
{
    char path[SCREENSHOT_NAME_BYTES];
    int number = 0;
    do {
        number++;
        snprintf(path, sizeof path, "diorama-%03d.png", number);
    } while (system_file_info(path).kind != FILE_MISSING);

    Controller *controller = &viewer->controller;
    Picture picture = {0};
    Error error;
    if (display_take_picture(&viewer->display, &controller->viewpoint, &picture, &error) &&
        picture_write_png(&picture, NULL, path, &error)) {
        notices_confirm(&controller->notices, "Wrote %s", path);
    } else {
        notices_say(&controller->notices, "%s", error.message);
    }
    free(picture.pixels);
    controller->picture_is_stale = true;
}

static void take_events(Viewer *viewer)
{
    Event event;
    while (input_poll(&viewer->input, &event)) {
        viewer->frames_owed = FRAMES_TO_SETTLE;
        controller_take_event(&viewer->controller, &event);
        if (viewer->controller.wants_screenshot) {
            viewer->controller.wants_screenshot = false;
            save_screenshot(viewer);
        }
        if (viewer->input.needs_frame) {
            return;
        }
    }
}

/* The first stage of all gives the window its size, unless the user has. */
static void prepare_for_stage(Viewer *viewer, const Stage *stage)
{
    display_set_stage(&viewer->display, stage);
    const bool is_first = viewer->controller.stage_opening == 0;
    if (is_first && viewer->desc->width == 0) {
        const uint32_t *size = stage->scene.file.render.size;
        const bool has_panels = viewer->controller.preferences.shows_panels;
        window_resize(&viewer->window, has_panels ? MAX(size[0], ROOMY_WIDTH) : size[0],
                      has_panels ? MAX(size[1], ROOMY_HEIGHT) : size[1]);
        viewer->controller.size = viewer->window.size;
    }
}

static void leave_scene_out(Viewer *viewer, const char *why)
{
    controller_drop_stage(&viewer->controller);
    notices_set_problem(&viewer->controller.notices, why);
    console_message("%s", why);
    trace_line(viewer->trace, "left out");
}

static void show_reload(Viewer *viewer, Reload *reload)
{
    if (reload->from_disk) {
        viewer->display.warned_of_nans = false;
    }
    if (reload->stage) {
        prepare_for_stage(viewer, reload->stage);
    }
    controller_take_reload(&viewer->controller, reload);
    if (reload->stage && !recovery_admit_stage(&viewer->recovery, system_seconds())) {
        leave_scene_out(viewer, "The GPU keeps being lost, which could stop the whole machine. "
                                "Wait a minute, and then change the scene to try again.");
    }
    if (!viewer->controller.stage) {
        display_forget_picture(&viewer->display);
    }
}

static void take_reload(Viewer *viewer)
{
    Reload reload;
    if (!reloader_take(viewer->reloader, &reload)) {
        return;
    }
    if (controller_wants_reload(&viewer->controller, &reload)) {
        show_reload(viewer, &reload);
    }
    reload_release(&reload);
}

static void probe_picked_pixel(Viewer *viewer)
{
    Controller *controller = &viewer->controller;
    const Pick *pick = &controller->pick;
    if (pick->x >= viewer->display.picture_width || pick->y >= viewer->display.picture_height) {
        return;
    }
    const Brightening brightening = light_match_brightening(
        &controller->light_match, &controller->selection, &controller->viewpoint.moment);
    const ProbeSpot spot = {.viewpoint = &controller->viewpoint, .x = pick->x, .y = pick->y};
    ProbeSpot brighter_spot = spot;
    brighter_spot.brightening = brightening;
    Probe brighter = {0};
    Probe probe = {0};
    Error error;
    /* The true picture comes last, and so stays. */
    if ((brightening.light &&
         !display_probe(&viewer->display, &brighter_spot, &brighter, &error)) ||
        !display_probe(&viewer->display, &spot, &probe, &error)) {
        notices_say(&controller->notices, "%s", error.message);
    } else if (brightening.light) {
        controller_take_match_probes(controller, &probe, &brighter);
    } else {
        controller_take_probe(controller, &probe);
    }
    free(brighter.lights);
    free(probe.lights);
}

static void answer_pick(Viewer *viewer)
{
    const double started = system_seconds();
    probe_picked_pixel(viewer);
    pick_finish(&viewer->controller.pick, system_seconds() - started);
    viewer->frames_owed = FRAMES_TO_SETTLE;
}

/* `error` comes with the device's failure. Returns whether there is a device again. */
static bool recover(Viewer *viewer, Error *error)
{
    Controller *controller = &viewer->controller;
    const Failure failure = gpu_is_lost(viewer->display.gpu) ? FAILURE_LOSS : FAILURE_OF_A_CALL;
    const Remedy remedy =
        recovery_choose(&viewer->recovery, failure, controller->stage, system_seconds());
    if (remedy == REMEDY_NONE) {
        return false;
    }
    notices_say(&controller->notices, "%s; starting it again", error->message);
    if (remedy == REMEDY_RESTART_WITHOUT_SCENE) {
        leave_scene_out(viewer, "The GPU fails on this scene. Change it to try again.");
    }
    controller->picture_is_stale = true;
    return display_start(&viewer->display, controller->stage, error);
}

static void trace_frame(const Viewer *viewer, double started)
{
    const ScreenSize size = viewer->window.size;
    const Vec3 player = viewer->controller.viewpoint.moment.player_offset;
    const GpuRect area = viewer->panels.overlay.picture_area;
    trace_line(viewer->trace, "picture %d %d %d %d", area.x, area.y, area.width, area.height);
    trace_line(viewer->trace, "frame %u %u %.3f %.3f %u %.6f", size.width, size.height, player.x,
               player.z, viewer->display.coarseness, started);
}

/* Returns false if the window will never draw again. */
static bool draw(Viewer *viewer, float seconds, Error *error)
{
    Controller *controller = &viewer->controller;
    const double started = system_seconds();
    if (!window_measure(&viewer->window)) {
        return true;
    }
    controller->size = viewer->window.size;
    panels_draw(&viewer->panels, controller, &viewer->display.meter, &viewer->input.ui, seconds);
    input_follow_panels(&viewer->input);
    viewer->input.ui.wheel_clicks = 0;

    const DisplayFrame frame = {
        .stage = controller->stage,
        .viewpoint = &controller->viewpoint,
        .overlay = &viewer->panels.overlay,
        .picture_is_stale = controller->picture_is_stale,
        .counts = controller->preferences.shows_panels,
    };
    const uint32_t showings = viewer->display.refining.showings;
    const DrawResult result =
        display_draw(&viewer->display, &frame, &viewer->window.size, &controller->notices, error);
    controller->size = viewer->window.size;
    if (result == DRAW_DEVICE_FAILED) {
        return recover(viewer, error);
    }
    if (result == DRAW_SHOWN) {
        controller->picture_is_stale = false;
    }
    if (viewer->display.refining.showings != showings) {
        trace_line(viewer->trace, "traced %u", viewer->display.refining.shown_samples);
    }
    if (display_is_refining(&viewer->display)) {
        viewer->frames_owed = FRAMES_TO_SETTLE; /* The panels show the count a frame late. */
    }
    display_time_frame(&viewer->display, system_seconds() - started);
    update_title(viewer);
    trace_frame(viewer, started);
    return true;
}

static void break_down(Viewer *viewer, const Error *error)
{
    viewer->breakdown = *error;
    reloader_set_renderer(viewer->reloader, NULL);
    controller_go_blind(&viewer->controller);
    display_forget_picture(&viewer->display);
    if (changes_are_unsaved(&viewer->controller.changes)) {
        console_message("The window cannot draw: %s", error->message);
        console_message("Ctrl+S there still saves your changes; closing it twice discards them.");
        update_title(viewer);
        trace_line(viewer->trace, "blind");
    }
}

static void follow_steering(Viewer *viewer)
{
    Controller *controller = &viewer->controller;
    Sharpness *sharpness = &viewer->display.sharpness;
    const double now = system_seconds();
    if (controller->was_steered) {
        controller->was_steered = false;
        sharpness_note_steering(sharpness, now);
    }
    if (sharpness_is_owed(sharpness, now)) {
        controller->picture_is_stale = true;
    }
}

static void run_frame(Viewer *viewer)
{
    const double now = system_seconds();
    const float seconds =
        (float)CLAMP(now - viewer->last_frame_at, SHORTEST_FRAME_SECONDS, LONGEST_FRAME_SECONDS);
    viewer->last_frame_at = now;
    if (controller_advance(&viewer->controller, input_movement(&viewer->input), seconds)) {
        viewer->frames_owed = MAX(viewer->frames_owed, FRAMES_WHILE_MOVING);
    }
    follow_steering(viewer);
    Error error;
    if (!draw(viewer, seconds, &error)) {
        break_down(viewer, &error);
        return;
    }
    if (viewer->frames_owed > 0) {
        viewer->frames_owed--;
    }
    if (controller_count_frame(&viewer->controller)) {
        answer_pick(viewer);
    }
}

static void owe_frames_for_news(Viewer *viewer)
{
    if (viewer->controller.notices.has_news) {
        viewer->controller.notices.has_news = false;
        viewer->frames_owed = FRAMES_TO_SETTLE;
    }
}

static bool wants_frame(const Viewer *viewer)
{
    const bool is_due = viewer->frames_owed > 0 || viewer->controller.picture_is_stale;
    return is_due && !window_is_minimized(&viewer->window) && !viewer->controller.closing.is_blind;
}

/* It wakes often enough for the busy sign to count its seconds. */
static void doze(Viewer *viewer)
{
    input_wait();
    viewer->last_frame_at = system_seconds() - FRAME_AFTER_SLEEP_SECONDS;
}

/* Not in the middle of a drag, nor while errors have turned the drawer to themselves. */
static void remember_preferences(Viewer *viewer)
{
    const Controller *controller = &viewer->controller;
    const bool is_settled =
        !viewer->input.ui.buttons[UI_BUTTON_LEFT] && controller->notices.problems.size == 0;
    if (is_settled && !preferences_are_equal(&controller->preferences, &viewer->remembered)) {
        viewer->remembered = controller->preferences;
        preferences_write(&viewer->remembered);
    }
}

/* All of a turn that does not ask the window system for events. */
static void keep_up(void *context)
{
    Viewer *viewer = context;
    take_reload(viewer);
    controller_poll(&viewer->controller);
    if (viewer->desc->link) {
        const bool is_typing = ui_is_typing() && !viewer->input.has_lost_focus;
        const bool is_in_gesture = viewer->input.ui.buttons[UI_BUTTON_LEFT] || is_typing;
        controller_follow_link(&viewer->controller, is_in_gesture);
    }
    remember_preferences(viewer);
    if (panels_have_news(&viewer->panels)) {
        viewer->frames_owed = FRAMES_TO_SETTLE;
    }
    follow_steering(viewer);
    owe_frames_for_news(viewer);
    if (wants_frame(viewer)) {
        run_frame(viewer);
        owe_frames_for_news(viewer);
    }
}

static void run_one_turn(void *context)
{
    Viewer *viewer = context;
    if (!wants_frame(viewer)) {
        doze(viewer);
    }
    take_events(viewer);
    keep_up(viewer);
}

static void run_within_memory(Viewer *viewer, void (*work)(void *context))
{
    if (!memory_guard(work, viewer)) {
        break_down(viewer, &(Error){.fault = FAULT_MACHINE, .message = "out of memory"});
    }
}

/* The loop is stuck in a wait for events meanwhile, so this stands in for it. */
static void keep_up_during_drag(void *context)
{
    Viewer *viewer = context;
    if (window_has_new_size(&viewer->window)) {
        viewer->frames_owed = FRAMES_TO_SETTLE;
    }
    run_within_memory(viewer, keep_up);
}

/* Returns false if the window went blind. */
static bool run(Viewer *viewer, Error *error)
{
    const Controller *controller = &viewer->controller;
    viewer->last_frame_at = system_seconds();
    window_call_during_drags(&viewer->window, keep_up_during_drag, viewer);
    while (!closing_is_due(&controller->closing, &controller->changes)) {
        run_within_memory(viewer, run_one_turn);
    }
    window_hide(&viewer->window); /* A load may still be under way. */
    if (controller->closing.is_blind) {
        *error = viewer->breakdown;
        return false;
    }
    return true;
}

/* Release the viewer even after a failure. */
static bool start(Viewer *viewer, Error *error)
{
    const ViewerDesc *desc = viewer->desc;
    viewer->loader = loader_create(desc->shader_folder, console_progress);
    viewer->reloader = reloader_create(viewer->loader, desc->link, input_wake);
    if (!viewer->reloader) {
        return FAIL(error, FAULT_MACHINE, "cannot start a thread");
    }
    if (!window_open(&viewer->window, desc->width, desc->height, error)) {
        return false;
    }
    const ScreenSize size = viewer->window.size;
    input_init(&viewer->input, &viewer->window.size);
    panels_init(&viewer->panels, viewer->trace, clipboard_of_system, input_wake);
    viewer->remembered = preferences_read();

    viewer->display = (Display){
        .gpu_desc = desc->gpu,
        .reloader = viewer->reloader,
        .shaders = loader_shaders(viewer->loader),
    };
    viewer->display.gpu_desc.surface = &viewer->window.surface;
    if (!display_start(&viewer->display, NULL, error)) {
        return false;
    }
    const ControllerDesc controller_desc = {
        .reloader = viewer->reloader,
        .link = desc->link,
        .files = desc->files,
        .file_count = desc->file_count,
        .overrides = desc->overrides,
        .override_count = desc->override_count,
        .camera = desc->camera,
        .time = desc->time,
        .preferences = viewer->remembered,
        .trace = viewer->trace,
    };
    controller_init(&viewer->controller, &controller_desc, size);
    if (desc->link) {
        link_set_wake(desc->link, input_wake);
    }
    return true;
}

/* Each goes before what it uses. */
static void release(Viewer *viewer)
{
    if (viewer->desc->link) {
        link_set_wake(viewer->desc->link, NULL);
    } else {
        helpers_cancel(); /* The program ends with its window. */
    }
    reloader_destroy(viewer->reloader);
    display_release(&viewer->display);
    panels_release(&viewer->panels);
    input_release(&viewer->input);
    window_close(&viewer->window);
    controller_release(&viewer->controller);
    loader_destroy(viewer->loader);
}

bool viewer_run(const ViewerDesc *desc, Error *error)
{
    Viewer viewer = {.desc = desc, .trace = trace_from_environment()};
    viewer.trace.uses_messages = desc->link != NULL;
    const bool ok = start(&viewer, error) && run(&viewer, error);
    release(&viewer);
    return ok;
}
