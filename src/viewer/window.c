/* The window and its device, and the drawing of one frame into it. */
#include "base/console.h"
#include "viewer/surface.h"

#include <stdlib.h>
#include <string.h>

/* Failures of the device that lie further apart have nothing to do with each other. */
#define RELATED_FAILURE_SECONDS 60

/* Also rebuilds a device that failed. */
static bool start_device(Viewer *viewer, Error *error)
{
    GpuDesc desc = viewer->desc->gpu;
    desc.surface = &viewer->surface;
    desc.lose_at_submit = viewer->gpu ? 0 : desc.lose_at_submit;
    reloader_set_renderer(viewer->reloader, NULL);
    renderer_destroy(viewer->renderer);
    gpu_destroy(viewer->gpu);
    viewer->gpu = gpu_create(&desc, error);
    viewer->renderer = viewer->gpu ? renderer_create(viewer->gpu) : NULL;
    reloader_set_renderer(viewer->reloader, viewer->renderer);
    if (viewer->renderer && viewer->stage) {
        renderer_set_stage(viewer->renderer, viewer->stage);
    }
    viewer->picture_is_stale = true;
    return viewer->gpu;
}

bool window_open(Viewer *viewer, Error *error)
{
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* With no display, SDL would try Wayland, which prints a complaint of its own. */
    if (surface_window_flags() && !system_environment(&viewer->arena, "WAYLAND_DISPLAY")) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11");
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 ||
        strcmp(SDL_GetCurrentVideoDriver(), "dummy") == 0) {
        return FAIL(error, FAULT_MACHINE,
                    "there is no display; set DISPLAY, or use: diorama render FILE -o OUT.png");
    }
    viewer->width = viewer->desc->width ? viewer->desc->width : 1280;
    viewer->height = viewer->desc->width ? viewer->desc->height : 720;
    viewer->window =
        SDL_CreateWindow("Diorama", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)viewer->width, (int)viewer->height,
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | surface_window_flags());
    if (!viewer->window || !surface_describe(viewer->window, &viewer->arena, &viewer->surface)) {
        return FAIL(error, FAULT_MACHINE,
                    "cannot open a window; install your GPU's driver, or mesa-vulkan-drivers (%s)",
                    SDL_GetError());
    }
    int pixels = 0, points = 1, atlas_width = 0, atlas_height = 0;
    SDL_GetWindowSizeInPixels(viewer->window, &pixels, NULL);
    SDL_GetWindowSize(viewer->window, &points, NULL);
    viewer->scale = (float)pixels / (float)points;
    uint8_t *atlas =
        ui_create(system_font_path(&viewer->arena), viewer->scale, &atlas_width, &atlas_height);
    viewer->overlay.font = (Picture){(uint32_t)atlas_width, (uint32_t)atlas_height, atlas};
    return start_device(viewer, error);
}

void window_close(Viewer *viewer)
{
    renderer_destroy(viewer->renderer);
    gpu_destroy(viewer->gpu);
    if (viewer->overlay.font.pixels) {
        ui_destroy();
    }
    free(viewer->overlay.vertices.items);
    free(viewer->overlay.indices.items);
    free(viewer->overlay.commands.items);
    if (viewer->window) {
        SDL_DestroyWindow(viewer->window);
    }
    SDL_Quit();
}

static void add_command(void *context, const UiCommand *command)
{
    Viewer *viewer = context;
    Overlay *overlay = &viewer->overlay;
    const int32_t left = (int32_t)fmaxf(command->clip[0], 0),
                  top = (int32_t)fmaxf(command->clip[1], 0);
    const GpuRect clip = {left, top, (int32_t)fminf(command->clip[2], (float)viewer->width) - left,
                          (int32_t)fminf(command->clip[3], (float)viewer->height) - top};
    if (clip.width > 0 && clip.height > 0 && command->index_count) {
        ARRAY_PUSH(overlay->commands,
                   (OverlayCommand){clip, (uint32_t)overlay->indices.count + command->first_index,
                                    command->index_count,
                                    (uint32_t)overlay->vertices.count + command->base_vertex});
    }
}

static void add_geometry(void *context, const void *vertices, size_t vertex_count,
                         const uint16_t *indices, size_t index_count)
{
    Overlay *overlay = &((Viewer *)context)->overlay;
    for (size_t i = 0; i < vertex_count; i++) {
        ARRAY_PUSH(overlay->vertices, ((const OverlayVertex *)vertices)[i]);
    }
    for (size_t i = 0; i < index_count; i++) {
        ARRAY_PUSH(overlay->indices, indices[i]);
    }
}

static void build_overlay(Viewer *viewer, float seconds)
{
    Overlay *overlay = &viewer->overlay;
    overlay->vertices.count = overlay->indices.count = overlay->commands.count = 0;
    viewer->input.width = (float)viewer->width;
    viewer->input.height = (float)viewer->height;
    viewer->input.seconds = seconds;
    ui_begin_frame(&viewer->input);
    viewer->input.wheel = 0;
    inspector_draw(viewer);
    ui_end_frame(&(UiSink){viewer, add_command, add_geometry});
}

/* Counting waits for the GPU, so a moving picture is counted only now and then. */
static void count_frame(Viewer *viewer, Error *error)
{
    const double now = system_seconds();
    if (viewer->shows_inspector &&
        (now - viewer->counted_at > 0.5 || viewer->paused || !viewer->stage->animated) &&
        gpu_finish(viewer->gpu, error)) {
        viewer->gpu_ms = (float)gpu_last_seconds(viewer->gpu) * 1000;
        viewer->counted_at = now;
        renderer_counts(viewer->renderer, &viewer->counts, error);
    }
}

/* This waits for the GPU too. */
static void look_for_nans(Viewer *viewer, Error *error)
{
    const double now = system_seconds();
    const bool is_moving = viewer->stage->animated && !viewer->paused;
    if (viewer->warned_of_nans || (is_moving && now - viewer->nans_sought_at < 1)) {
        return;
    }
    viewer->nans_sought_at = now;
    Diagnostics found = {0};
    renderer_warn_of_nans(viewer->renderer, &found, error);
    if (found.warnings) {
        console_diagnostics(&found);
        diagnostics_write_text(&found, false, &viewer->status);
        viewer->warned_of_nans = viewer->shows_warnings = true;
        viewer->frames_owed = FRAMES_TO_SETTLE;
    }
    diagnostics_release(&found);
}

void window_update_title(const Viewer *viewer)
{
    Text title = {0};
    text_format(&title, "%s%s - Diorama", path_name(viewer->files.items[viewer->file]),
                changes_are_unsaved(viewer) ? "*" : "");
    if (viewer->breakdown.fault) {
        text_add(&title, " - cannot draw; Ctrl+S saves and closes");
    } else {
        text_format(&title, " - %.0f fps%s", 1000 / fmax(viewer->frame_ms, 0.1),
                    viewer->problems.size ? " - errors" : "");
    }
    if (strcmp(title.data, SDL_GetWindowTitle(viewer->window)) != 0) {
        SDL_SetWindowTitle(viewer->window, title.data);
    }
    text_release(&title);
}

/* The device is started again after any failure. A second one is put down to the scene, which is
 * then left out until its next load. Returns false if even that does not help. */
static bool recover(Viewer *viewer, Error *error)
{
    const double now = system_seconds();
    if (now - viewer->device_failed_at > RELATED_FAILURE_SECONDS) {
        viewer->device_failures = 0;
    }
    viewer->device_failed_at = now;
    viewer->device_failures++;
    if (viewer->device_failures > 1 && !viewer->stage) {
        return false;
    }
    viewer_say(viewer, "%s; starting it again", error->message);
    if (viewer->device_failures > 1) {
        viewer_drop_stage(viewer);
        text_truncate(&viewer->problems, 0);
        text_add(&viewer->problems, "The GPU fails on this scene. Change it to try again.");
    }
    return start_device(viewer, error);
}

bool window_draw(Viewer *viewer, float seconds, Error *error)
{
    const double started = system_seconds();
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(viewer->window, &width, &height);
    if (width < 1 || height < 1) {
        return true;
    }
    viewer->width = (uint32_t)width;
    viewer->height = (uint32_t)height;
    build_overlay(viewer, seconds);
    GpuResource *image = gpu_acquire(viewer->gpu, &viewer->width, &viewer->height,
                                     !viewer->stage || viewer->stage->scene.file.render.vsync);
    Error drawing = {0};
    if (image) {
        const bool redraws =
            viewer->stage && (viewer->picture_is_stale || viewer->shot.width != viewer->width ||
                              viewer->shot.height != viewer->height);
        viewer->shot.width = viewer->width;
        viewer->shot.height = viewer->height;
        viewer->picture_is_stale = false;
        if (redraws && renderer_draw(viewer->renderer, &viewer->shot, &drawing)) {
            Error ignored; /* Presenting meets the same failure. */
            count_frame(viewer, &ignored);
            look_for_nans(viewer, &ignored);
        }
        renderer_present(viewer->renderer, loader_shaders(viewer->loader), image, viewer->width,
                         viewer->height, &viewer->overlay, &drawing);
    }
    if (drawing.fault && !viewer->problems.size) {
        console_error(&drawing);
        text_add(&viewer->problems, drawing.message);
    }
    if (!gpu_present(viewer->gpu, image, error)) {
        return recover(viewer, error);
    }
    const float elapsed = (float)(system_seconds() - started) * 1000;
    viewer->frame_ms = viewer->frame_ms > 0 ? glm_lerp(viewer->frame_ms, elapsed, 0.05F) : elapsed;
    window_update_title(viewer);
    const Vec3 player = viewer->shot.moment.player_offset;
    viewer_trace(viewer, "frame %u %u %.3f %.3f %.6f", viewer->width, viewer->height, player.x,
                 player.z, started);
    return true;
}
