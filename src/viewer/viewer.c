/* The viewer's loop: take a reload, take input, draw; or else sleep. */
#include "viewer/viewer.h"

#include "base/console.h"
#include "base/helper.h"
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

enum { BUSY_POLL_MILLISECONDS = 100 };

void viewer_trace(const Viewer *viewer, const char *format, ...)
{
    if (!viewer->tracing) {
        return;
    }
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&line, format, arguments);
    va_end(arguments);
    text_add(&line, "\n");
    console_result(&line);
}

void viewer_say(Viewer *viewer, const char *format, ...)
{
    text_truncate(&viewer->status, 0);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&viewer->status, format, arguments);
    va_end(arguments);
    console_message("%s", viewer->status.data);
    viewer->frames_owed = FRAMES_TO_SETTLE;
}

void viewer_request_load(Viewer *viewer)
{
    ARRAY(Override) all = {0};
    for (size_t i = 0; i < viewer->overrides.count; i++) {
        ARRAY_PUSH(all, viewer->overrides.items[i]);
    }
    if (viewer->term) {
        ARRAY_PUSH(all, (Override){.path = "render.view",
                                   .value = view_words[viewer->term],
                                   .label = "the view"});
    }
    if (viewer->wireframe) {
        ARRAY_PUSH(all,
                   (Override){.path = "render.wireframe", .value = "true", .label = "the view"});
    }
    const LoadRequest request = {.path = viewer->files.items[viewer->file],
                                 .opening = viewer->opening,
                                 .revision = viewer->history.current,
                                 .mode = viewer->at_source ? OVERRIDE_AT_SOURCE : OVERRIDE_HERE,
                                 .overrides = all.items,
                                 .override_count = all.count,
                                 .mask = {.solo = viewer->solo.size ? viewer->solo.data : NULL,
                                          .hidden = (const char *const *)viewer->hidden.items,
                                          .hidden_count = viewer->hidden.count},
                                 .inspects = viewer->inspects};
    reloader_request(viewer->reloader, &request);
    free(all.items);
}

void viewer_start_inspecting(Viewer *viewer)
{
    viewer->inspects = true;
    if (viewer->stage && !viewer->stage->is_inspectable) {
        viewer_request_load(viewer);
    }
}

bool viewer_can_edit(const Viewer *viewer)
{
    return viewer->stage && viewer->shown_opening == viewer->opening;
}

void viewer_open(Viewer *viewer, size_t file)
{
    if (changes_are_unsaved(viewer)) {
        viewer_say(viewer, "Save or revert your changes before opening another scene.");
        return;
    }
    viewer->file = file % viewer->files.count;
    viewer->opening++;
    history_release(&viewer->history);
    history_init(&viewer->history);
    viewer->overrides.count = 0;
    for (size_t i = 0; i < viewer->desc->override_count; i++) {
        ARRAY_PUSH(viewer->overrides, viewer->desc->overrides[i]);
    }
    viewer->grab.held = viewer->pick.is_waiting = false;
    text_truncate(&viewer->selected, 0);
    selection_show_all(viewer); /* It asks for the load. */
}

static Camera written_camera(const Viewer *viewer)
{
    Camera camera = viewer->stage->scene.file.camera;
    Error error;
    if (!stage_camera(viewer->stage, viewer->desc->camera, &camera, &error)) {
        console_error(&error);
    }
    return camera;
}

void viewer_reset_camera(Viewer *viewer)
{
    const Camera camera = written_camera(viewer);
    viewer->shot.camera = camera_settle(&camera, viewer->stage->framed_bounds,
                                        (float)viewer->width / (float)viewer->height);
    viewer->picture_is_stale = true;
}

static void release_stage(Viewer *viewer)
{
    items_release(&viewer->items);
    viewer->selection = NULL;
    text_truncate(&viewer->probe, 0);
    shared_release(viewer->stage);
    viewer->stage = NULL;
}

void viewer_drop_stage(Viewer *viewer)
{
    release_stage(viewer);
    viewer->grab.held = viewer->dragging_scene = viewer->pick.is_waiting = false;
    if (viewer->renderer) {
        renderer_forget_picture(viewer->renderer);
    }
}

/* The view and the player stay where the user left them, unless this save changed them. */
static void adopt(Viewer *viewer, const Stage *stage)
{
    const bool first = !viewer->shown_opening;
    const bool opened = viewer->shown_opening != viewer->opening;
    release_stage(viewer);
    viewer->shown_opening = viewer->opening;
    viewer->device_failures = 0;
    viewer->stage = stage;
    renderer_set_stage(viewer->renderer, stage);
    if (first && !viewer->desc->width) {
        SDL_Rect screen = {0, 0, 1280, 720};
        SDL_GetDisplayUsableBounds(0, &screen);
        viewer->width = MIN(stage->scene.file.render.size[0], (uint32_t)screen.w);
        viewer->height = MIN(stage->scene.file.render.size[1], (uint32_t)screen.h);
        SDL_SetWindowSize(viewer->window, (int)viewer->width, (int)viewer->height);
    }
    const Camera camera = written_camera(viewer);
    const uint64_t camera_key = fields_hash(0, &camera_table, &camera),
                   player_key = stage->scene.player
                                    ? hash_bytes(0, &stage->scene.player->local, 2 * sizeof(Vec3))
                                    : 0;
    if (opened || camera_key != viewer->camera_key) {
        viewer_reset_camera(viewer);
    }
    if (opened || player_key != viewer->player_key) {
        viewer->shot.moment =
            (Moment){.time = opened ? viewer->desc->time : viewer->shot.moment.time};
    }
    viewer->camera_key = camera_key;
    viewer->player_key = player_key;
    viewer->picture_is_stale = true;
    if (viewer->inspects) {
        viewer_start_inspecting(viewer); /* This stage may have been asked for before that. */
    }
}

static void show_diagnostics(Viewer *viewer, const Reload *reload)
{
    const Diagnostics *diagnostics = &reload->diagnostics;
    if (reload->from_disk) {
        console_diagnostics(diagnostics);
        viewer->warned_of_nans = false;
    }
    text_truncate(&viewer->problems, 0);
    if (diagnostics->errors) {
        diagnostics_write_text(diagnostics, false, &viewer->problems);
        if (changes_are_unsaved(viewer)) {
            text_add(&viewer->problems,
                     "This is with your unsaved changes; Ctrl+Z undoes the last.");
        }
    } else if (reload->from_disk && (diagnostics->warnings || viewer->shows_warnings)) {
        text_truncate(&viewer->status, 0);
        diagnostics_write_text(diagnostics, false, &viewer->status);
        viewer->shows_warnings = diagnostics->warnings;
    }
}

static void take_reload(Viewer *viewer)
{
    Reload reload;
    if (!reloader_take(viewer->reloader, &reload)) {
        return;
    }
    if (reload.opening == viewer->opening && !viewer->breakdown.fault) {
        show_diagnostics(viewer, &reload);
        if (reload.stage) {
            adopt(viewer, shared_retain(reload.stage));
        } else if (!viewer_can_edit(viewer)) {
            viewer_drop_stage(viewer); /* The last good picture is of another scene. */
        }
        viewer_trace(viewer, "%s %.6f", reload.diagnostics.errors ? "broken" : "loaded",
                     system_seconds());
        viewer->frames_owed = FRAMES_TO_SETTLE;
    }
    shared_release(reload.stage);
    diagnostics_release(&reload.diagnostics);
}

static void update_busy_sign(Viewer *viewer)
{
    const double seconds = reloader_busy_seconds(viewer->reloader);
    char sign[sizeof viewer->busy] = "";
    if (seconds > QUICK_SECONDS) {
        snprintf(sign, sizeof sign, "%s... %.0f s", viewer->saves_owed ? "Saving" : "Loading",
                 ceil(seconds));
    } else if (viewer->pick.is_waiting && !viewer->pick.was_quick) {
        snprintf(sign, sizeof sign, "Explaining the pixel...");
    }
    if (strcmp(sign, viewer->busy) != 0) {
        memcpy(viewer->busy, sign, sizeof sign);
        viewer->frames_owed = FRAMES_TO_SETTLE;
        viewer_trace(viewer, "%s %s", *sign ? "busy" : "ready", sign);
    }
}

static void wake(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static bool wants_frame(const Viewer *viewer)
{
    const bool is_hidden = SDL_GetWindowFlags(viewer->window) & SDL_WINDOW_MINIMIZED;
    return (viewer->frames_owed || viewer->picture_is_stale) && !is_hidden &&
           !viewer->breakdown.fault;
}

static void take_events(Viewer *viewer)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type != SDL_USEREVENT) {
            input_handle(viewer, &event);
        }
        if (input_needs_frame(&event)) {
            return;
        }
    }
}

/* The window cannot draw any more. It closes as soon as that loses nothing. */
static void break_down(Viewer *viewer, const Error *error)
{
    viewer->breakdown = *error;
    viewer->closes_once_saved = true;
    viewer->asking = false;
    reloader_set_renderer(viewer->reloader, NULL);
    viewer_drop_stage(viewer);
    if (changes_are_unsaved(viewer)) {
        console_message("The window cannot draw: %s", error->message);
        console_message("Ctrl+S there still saves your changes; closing it twice discards them.");
        window_update_title(viewer);
        viewer_trace(viewer, "blind");
    }
}

static void run_one_turn(void *context)
{
    Viewer *viewer = context;
    if (!wants_frame(viewer)) {
        if (reloader_busy_seconds(viewer->reloader) > 0) {
            SDL_WaitEventTimeout(NULL, BUSY_POLL_MILLISECONDS);
        } else {
            SDL_WaitEvent(NULL);
        }
        viewer->last_frame_at = system_seconds() - 1e-3;
    }
    take_events(viewer);
    take_reload(viewer);
    changes_take_save(viewer);
    update_busy_sign(viewer);
    if (!wants_frame(viewer)) {
        return;
    }
    const double now = system_seconds();
    const float seconds = (float)CLAMP(now - viewer->last_frame_at, 1e-6, 1);
    viewer->last_frame_at = now;
    input_advance(viewer, seconds);
    Error error;
    if (window_draw(viewer, seconds, &error)) {
        viewer->frames_owed -= viewer->frames_owed > 0;
        selection_answer_pick(viewer);
    } else {
        break_down(viewer, &error);
    }
}

static void run(Viewer *viewer)
{
    viewer->last_frame_at = system_seconds();
    while (!viewer->quitting) {
        if (!memory_guard(run_one_turn, viewer)) {
            break_down(viewer, &(Error){FAULT_MACHINE, "out of memory"});
        }
        viewer->quitting |= viewer->closes_once_saved && !changes_are_unsaved(viewer);
    }
}

static void release_viewer(Viewer *viewer)
{
    shared_release(viewer->stage);
    loader_destroy(viewer->loader);
    history_release(&viewer->history);
    for (size_t i = 0; i < viewer->hidden.count; i++) {
        free(viewer->hidden.items[i]);
    }
    free(viewer->hidden.items);
    free(viewer->files.items);
    free(viewer->overrides.items);
    Text *const texts[] = {&viewer->solo,   &viewer->picked_material, &viewer->problems,
                           &viewer->status, &viewer->probe,           &viewer->selected};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_release(texts[i]);
    }
    items_release(&viewer->items);
    form_release(&viewer->form);
    arena_release(&viewer->arena);
}

bool viewer_run(const ViewerDesc *desc, Error *error)
{
    Viewer viewer = {
        .desc = desc, .loader = loader_create(desc->shader_folder, console_progress), .gesture = 1};
    viewer.tracing = system_environment(&viewer.arena, "DIORAMA_TEST_TRACE");
    for (size_t i = 0; i < desc->file_count; i++) {
        ARRAY_PUSH(viewer.files, desc->files[i]);
    }
    viewer.reloader = reloader_create(viewer.loader, wake);
    bool ok = viewer.reloader ? window_open(&viewer, error)
                              : FAIL(error, FAULT_MACHINE, "cannot start a thread");
    if (ok) {
        viewer_open(&viewer, 0);
        run(&viewer);
        SDL_HideWindow(viewer.window); /* A load may still be under way. */
    }
    if (viewer.breakdown.fault) {
        *error = viewer.breakdown;
        ok = false;
    }
    helpers_cancel();
    reloader_destroy(viewer.reloader);
    window_close(&viewer);
    release_viewer(&viewer);
    return ok;
}
