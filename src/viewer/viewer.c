/* The viewer's loop: take a reload, take input, draw; or else sleep. */
#include "viewer/viewer.h"

#include "base/console.h"
#include "viewer/state.h"

#include <stdlib.h>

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
}

void viewer_request_load(Viewer *viewer)
{
    ARRAY(Override) all = {0};
    for (size_t i = 0; i < viewer->desc->override_count; i++) {
        ARRAY_PUSH(all, viewer->desc->overrides[i]);
    }
    for (size_t i = 0; i < viewer->applied; i++) {
        ARRAY_PUSH(all,
                   (Override){viewer->pending.items[i].path, viewer->pending.items[i].value, NULL});
    }
    if (viewer->term) {
        ARRAY_PUSH(all, (Override){"render.view", view_words[viewer->term], NULL});
    }
    if (viewer->wireframe) {
        ARRAY_PUSH(all, (Override){"render.wireframe", "true", NULL});
    }
    const Mask mask = {viewer->solo.size ? viewer->solo.data : NULL,
                       (const char *const *)viewer->hidden.items, viewer->hidden.count};
    reloader_request(viewer->reloader, viewer->files.items[viewer->file], all.items, all.count,
                     &mask);
    free(all.items);
}

void viewer_open(Viewer *viewer, size_t file)
{
    if (viewer->applied) {
        viewer_say(viewer, "Save or revert your changes before opening another scene.");
        return;
    }
    viewer->file = file % viewer->files.count;
    selection_show_all(viewer);
    text_truncate(&viewer->selected, 0);
    changes_clear(viewer);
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

/* The view and the player stay where the user left them, unless this save changed them. */
static void adopt(Viewer *viewer, const Stage *stage, bool opened)
{
    const bool first = !viewer->stage;
    items_release(&viewer->items);
    viewer->selection = NULL;
    text_truncate(&viewer->probe, 0);
    shared_release(viewer->stage);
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
}

static void take_reload(Viewer *viewer)
{
    Reload reload;
    if (!reloader_take(viewer->reloader, &reload)) {
        return;
    }
    if (reload.from_disk) {
        console_diagnostics(&reload.diagnostics);
    }
    text_truncate(&viewer->problems, 0);
    if (reload.diagnostics.errors) {
        diagnostics_write_text(&reload.diagnostics, false, &viewer->problems);
        text_add(&viewer->problems,
                 viewer->applied ? "This is with your unsaved changes; Ctrl+Z undoes the last."
                                 : "");
    } else if (reload.from_disk && (reload.diagnostics.warnings || viewer->shows_warnings)) {
        text_truncate(&viewer->status, 0);
        diagnostics_write_text(&reload.diagnostics, false, &viewer->status);
        viewer->shows_warnings = reload.diagnostics.warnings;
    }
    if (reload.stage) {
        adopt(viewer, reload.stage, reload.opened);
    }
    viewer_trace(viewer, "%s %.6f", reload.diagnostics.errors ? "broken" : "loaded",
                 system_seconds());
    diagnostics_release(&reload.diagnostics);
    viewer->frames_owed = 2;
}

static void wake(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static bool run(Viewer *viewer, Error *error)
{
    for (double last = system_seconds(); !viewer->quitting;) {
        SDL_Event event;
        const bool hidden = SDL_GetWindowFlags(viewer->window) & SDL_WINDOW_MINIMIZED;
        if (hidden || (!viewer->frames_owed && !viewer->picture_is_stale)) {
            SDL_WaitEvent(NULL);
            last = system_seconds() - 1e-3;
        }
        /* A frame follows each button or key, so that the quickest click is still seen as one. */
        for (bool more = true; more && SDL_PollEvent(&event);
             more = event.type != SDL_MOUSEBUTTONDOWN && event.type != SDL_MOUSEBUTTONUP &&
                    event.type != SDL_KEYDOWN) {
            input_handle(viewer, &event);
        }
        take_reload(viewer);
        const double now = system_seconds();
        const float seconds = (float)CLAMP(now - last, 1e-6, 1);
        last = now;
        if (!hidden) {
            input_advance(viewer, seconds);
            if (!window_draw(viewer, seconds, error)) {
                return false;
            }
            viewer->frames_owed -= viewer->frames_owed > 0;
        }
    }
    return true;
}

bool viewer_run(const ViewerDesc *desc, Error *error)
{
    Viewer viewer = {.desc = desc, .loader = loader_create(desc->shader_folder, console_progress)};
    viewer.tracing = system_environment(&viewer.arena, "DIORAMA_TEST_TRACE");
    for (size_t i = 0; i < desc->file_count; i++) {
        ARRAY_PUSH(viewer.files, desc->files[i]);
    }
    viewer.reloader = reloader_create(viewer.loader, wake);
    bool ok = window_open(&viewer, error);
    if (ok) {
        viewer_open(&viewer, 0);
        ok = run(&viewer, error);
        changes_clear(&viewer);
        selection_show_all(&viewer);
    }
    reloader_destroy(viewer.reloader);
    window_close(&viewer);
    shared_release(viewer.stage);
    loader_destroy(viewer.loader);
    void *const blocks[] = {viewer.files.items, viewer.pending.items,        viewer.hidden.items,
                            viewer.solo.data,   viewer.picked_material.data, viewer.problems.data,
                            viewer.status.data, viewer.probe.data,           viewer.selected.data};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        free(blocks[i]);
    }
    items_release(&viewer.items);
    form_release(&viewer.form);
    arena_release(&viewer.arena);
    return ok;
}
