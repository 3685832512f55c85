#include "viewer/controller.h"

#include <assert.h>
#include <stdlib.h>

bool controller_has_scene(const Controller *controller)
{
    return controller->stage && controller->stage_opening == controller->playlist.opening;
}

bool controller_is_comparing(const Controller *controller)
{
    return controller->flip != FLIP_NONE || controller->stage_is_comparison;
}

bool controller_shows_timeline(const Controller *controller)
{
    const bool has_panels = controller->preferences.shows_panels;
    return controller_has_scene(controller) &&
           (has_panels || controller->stage->scene.document.schedule.has_any);
}

Layout controller_layout(const Controller *controller)
{
    const bool has_timeline =
        controller->preferences.shows_panels || controller_shows_timeline(controller);
    return layout_make(controller->size, &controller->preferences, has_timeline);
}

Canvas controller_canvas(const Controller *controller)
{
    assert(controller->stage);
    return canvas_make(controller->stage, &controller->viewpoint,
                       controller_layout(controller).picture, controller->size.pixels_per_point);
}

float controller_aspect(const Controller *controller)
{
    const ScreenRect picture = controller_layout(controller).picture;
    return rect_width(picture) / rect_height(picture);
}

const char *controller_compared_path(const Controller *controller)
{
    if (controller->flip == FLIP_NONE) {
        return NULL;
    }
    const Playlist *playlist = &controller->playlist;
    return controller->flip == FLIP_TO_SAVED ? playlist_path(playlist)
                                             : playlist_other_path(playlist);
}

void controller_request_load(const Controller *controller)
{
    const Changes *changes = &controller->changes;
    Override *overrides = NEW(Override, changes->overrides.count + FILTERS_MAX_OVERRIDES);
    size_t count = 0;
    for (size_t i = 0; i < changes->overrides.count; i++) {
        overrides[count++] = changes->overrides.items[i];
    }
    count += filters_overrides(&controller->filters, overrides + count);

    const LoadRequest request = {
        .path = playlist_path(&controller->playlist),
        .opening = controller->playlist.opening,
        .revision = changes->history.current,
        .compared_path = controller_compared_path(controller),
        .mode = changes->mode,
        .overrides = overrides,
        .override_count = count,
        .mask = filters_mask(&controller->filters),
        .edit_count = controller->edit_count,
        .inspects = controller->inspects,
    };
    reloader_request(controller->desc.reloader, &request);
    free(overrides);
}

void controller_start_inspecting(Controller *controller)
{
    controller->inspects = true;
    if (controller->stage && !controller->stage->is_inspectable) {
        controller_request_load(controller);
    }
}

void controller_open_file(Controller *controller, size_t index)
{
    if (changes_are_unsaved(&controller->changes)) {
        notices_say(
            &controller->notices,
            "Save or revert your changes before opening another scene. V shows it meanwhile.");
        playlist_choose_other(&controller->playlist, index);
        return;
    }
    playlist_open(&controller->playlist, index);
    changes_open(&controller->changes, controller->desc.overrides, controller->desc.override_count);
    drag_end_if(&controller->drag, DRAG_HANDLE);
    pick_cancel(&controller->pick);
    selection_forget_paths(&controller->selection);
    controller_drop_backlog(controller);
    controller->flip = FLIP_NONE;
    filters_show_all(&controller->filters);
    controller->filters.method = NULL;
    controller_request_load(controller);
}

void controller_name_camera(Controller *controller, const char *name)
{
    char *copy = name ? memory_copy_string(name) : NULL;
    free(controller->camera_name);
    controller->camera_name = copy;
    controller->viewpoint.camera_name = copy;
}

void controller_init(Controller *controller, const ControllerDesc *desc, ScreenSize size)
{
    assert(desc->file_count > 0);
    *controller = (Controller){
        .desc = *desc,
        .selection.trace = desc->trace,
        .preferences = desc->preferences,
        .inspects = desc->preferences.shows_panels,
        .size = size,
        .picture_is_stale = true,
    };
    controller_name_camera(controller, desc->camera);
    for (size_t i = 0; i < desc->file_count; i++) {
        playlist_add(&controller->playlist, desc->files[i]);
    }
    controller_open_file(controller, 0);
}

void controller_release(Controller *controller)
{
    selection_release(&controller->selection);
    shared_release(controller->stage);
    playlist_release(&controller->playlist);
    changes_release(&controller->changes);
    assignments_release(&controller->unloaded);
    filters_release(&controller->filters);
    notices_release(&controller->notices);
    difference_release(&controller->difference);
    drag_end(&controller->drag);
    controller_drop_backlog(controller);
    free(controller->camera_name);
    text_release(&controller->tandem.cursor_file);
    text_release(&controller->tandem.cursor_path);
}

bool controller_advance(Controller *controller, Vec3 keys, float seconds)
{
    if (!controller->stage ||
        !viewpoint_advance(&controller->viewpoint, controller->stage, keys, seconds)) {
        return false;
    }
    controller->was_steered |= !vec3_is_zero(keys);
    controller->picture_is_stale = true;
    return true;
}

static void release_stage(Controller *controller)
{
    selection_set_stage(&controller->selection, NULL);
    shared_release(controller->stage);
    controller->stage = NULL;
}

void controller_drop_stage(Controller *controller)
{
    release_stage(controller);
    drag_end(&controller->drag);
    pick_cancel(&controller->pick);
}

void controller_go_blind(Controller *controller)
{
    closing_note_blindness(&controller->closing);
    controller_drop_stage(controller);
}

/* The one that was looked through may have been renamed or deleted. The view then stays as it is.
 */
static void let_go_of_lost_camera(Controller *controller)
{
    Camera camera;
    Error ignored;
    if (!stage_camera(controller->stage, controller->camera_name, &camera, &ignored)) {
        controller_name_camera(controller, NULL);
        viewpoint_keep_view(&controller->viewpoint, controller->stage);
    }
}

/* An empty scene is about to be built in, so it gets a floor to go by, and a view of a room's size.
 */
static void make_room_to_build(Controller *controller)
{
    const Scene *scene = &controller->stage->scene;
    if (!controller->preferences.shows_panels || scene->placements.count > 0) {
        return;
    }
    if (!scene->file.camera.placed) {
        const Box room = {.low = VEC3(-2, 0, -2), .high = VEC3(2, 0, 2)};
        viewpoint_frame(&controller->viewpoint, controller->stage, room);
    }
    controller->filters.floor_grid = true;
    controller_request_load(controller);
}

static void adopt(Controller *controller, const Reload *reload)
{
    const Stage *stage = reload->stage;
    const bool is_newly_opened = controller->stage_opening != controller->playlist.opening;
    shared_release(controller->stage);
    controller->stage = shared_retain(stage);
    controller->stage_opening = controller->playlist.opening;
    controller->stage_is_comparison = reload->is_comparison;
    controller->picture_is_stale = true;
    selection_set_stage(&controller->selection, stage);

    const float aspect = controller_aspect(controller);
    if (is_newly_opened) {
        controller_name_camera(controller, controller->desc.camera);
        viewpoint_open(&controller->viewpoint, stage, aspect, controller->desc.time);
        make_room_to_build(controller);
    } else if (reload->is_comparison) {
        controller->viewpoint.follows_camera = false;
    } else {
        let_go_of_lost_camera(controller);
        viewpoint_reload(&controller->viewpoint, stage, aspect);
        if (controller_shows_every_edit(controller)) {
            controller_follow_with_filters(controller);
        }
    }
    if (controller->inspects) {
        /* This stage may have been asked for before that began. */
        controller_start_inspecting(controller);
    }
}

bool controller_wants_reload(const Controller *controller, const Reload *reload)
{
    return reload->opening == controller->playlist.opening && !controller->closing.is_blind;
}

/* T goes back to the scene's own method, but a save may since have made that the one that shows. */
static bool kept_its_method(const Controller *controller, const Stage *loaded)
{
    return controller->awaits_other_method && !controller->filters.method && loaded &&
           controller_has_scene(controller) &&
           loaded->scene.file.render.method == controller->stage->scene.file.render.method;
}

/* The drawer turns to the errors when they first come, and back when they are mended. */
static void show_new_errors(Controller *controller, bool had_errors)
{
    const bool has_errors = controller->notices.problems.size > 0;
    Preferences *preferences = &controller->preferences;
    if (has_errors && !had_errors) {
        controller->tab_before_errors = preferences->tab;
        controller->had_drawer_before_errors = preferences->shows_drawer;
        preferences->tab = TAB_PROBLEMS;
        preferences->shows_drawer = true;
    } else if (had_errors && !has_errors && preferences->tab == TAB_PROBLEMS) {
        preferences->tab = controller->tab_before_errors;
        preferences->shows_drawer =
            preferences->shows_drawer && controller->had_drawer_before_errors;
    }
}

void controller_take_reload(Controller *controller, Reload *reload)
{
    assert(controller_wants_reload(controller, reload));
    const bool had_errors = controller->notices.problems.size > 0;
    const bool is_latest = reload->edit_count == controller->edit_count;
    const LoadOutcome outcome = {
        .diagnostics = &reload->diagnostics,
        .from_disk = reload->from_disk || controller->awaits_other_method,
        .is_new_structure = controller->awaits_structure && is_latest,
        .has_unsaved_changes = changes_are_unsaved(&controller->changes),
        .changes_do_not_fit = reload->changes_do_not_fit,
    };
    notices_take_load(&controller->notices, &outcome);
    if (!controller->desc.link) {
        show_new_errors(controller, had_errors); /* In an editor they come with every other key. */
    }
    if (reload->from_disk) {
        controller->light_match.step = MATCH_OFF;
    }
    controller->awaits_other_method = kept_its_method(controller, reload->stage);
    if (controller->awaits_other_method) {
        filters_toggle_method(&controller->filters, reload->stage->scene.file.render.method);
        controller_request_load(controller);
    }
    controller->loaded_edit_count = reload->edit_count;
    if (is_latest) {
        assignments_release(&controller->unloaded);
        controller->awaits_structure = false;
    }
    if (!reload->is_comparison) {
        difference_release(&controller->difference);
        controller->difference = reload->difference;
        controller->differences_seen++;
        reload->difference = (Difference){0};
    }
    if (reload->stage) {
        adopt(controller, reload);
    } else if (!controller_has_scene(controller)) {
        controller_drop_stage(controller); /* The last good picture is of another scene. */
    }
    controller_work_off_backlog(controller);
    trace_line(controller->desc.trace, "%s %.6f",
               reload->diagnostics.errors > 0 ? "broken" : "loaded", system_seconds());
}

static void take_save(Controller *controller, const SaveResult *result)
{
    const bool saves_again = changes_finish_save(&controller->changes, result->saved);
    if (result->saved) {
        const char *path = playlist_path(&controller->playlist);
        if (controller->desc.link) {
            notices_confirm(&controller->notices, "Changed %s in the editor", path_name(path));
        } else {
            notices_confirm(&controller->notices, "Saved %s", path);
        }
        trace_line(controller->desc.trace, "saved");
    } else {
        notices_say(&controller->notices, "%s", result->error.message);
        closing_note_failed_save(&controller->closing);
    }
    if (saves_again) {
        reloader_save(controller->desc.reloader);
    }
}

static void update_busy_sign(Controller *controller)
{
    const double seconds = reloader_busy_seconds(controller->desc.reloader);
    char sign[BUSY_SIGN_BYTES] = "";
    if (seconds > QUICK_SECONDS) {
        const char *work = changes_are_saving(&controller->changes) ? "Saving" : "Loading";
        snprintf(sign, sizeof sign, "%s... %.0f s", work, ceil(seconds));
    } else if (pick_needs_sign(&controller->pick)) {
        snprintf(sign, sizeof sign, "Explaining the pixel...");
    }
    if (notices_set_busy(&controller->notices, sign)) {
        trace_line(controller->desc.trace, "%s %s", sign[0] != '\0' ? "busy" : "ready", sign);
    }
}

void controller_poll(Controller *controller)
{
    SaveResult result;
    if (reloader_take_save(controller->desc.reloader, &result)) {
        take_save(controller, &result);
        shared_release(result.saved);
    }
    update_busy_sign(controller);
}

bool controller_count_frame(Controller *controller)
{
    if (!pick_count_frame(&controller->pick)) {
        return false;
    }
    assert(controller->stage);
    if (controller->stage->is_inspectable) {
        return true;
    }
    /* The shaders for it are on their way, unless the scene is broken. */
    if (controller->notices.problems.size > 0) {
        notices_say(&controller->notices, "A pixel can be explained once the scene loads again.");
        pick_cancel(&controller->pick);
    }
    return false;
}

void controller_take_probe(Controller *controller, const Probe *probe)
{
    selection_set_probe(&controller->selection, probe, controller->pick.choosing);
    if (probe->entity != NO_ENTITY) {
        controller->preferences.shows_panels = true;
        controller->picture_is_stale = true;
    }
}
