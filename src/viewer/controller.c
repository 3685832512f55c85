#include "viewer/controller.h"

#include "viewer/editor.h"
#include "viewer/keep_view.h"
#include "viewer/keying.h"

#include <assert.h>
#include <stdlib.h>

bool controller_has_scene(const Controller *controller)
{
    return controller->stage && controller->stage_opening == controller->playlist.opening;
}

bool controller_shows_timeline(const Controller *controller)
{
    return controller_has_scene(controller) &&
           (controller->shows_inspector || controller->stage->scene.document.schedule.has_any);
}

Canvas controller_canvas(const Controller *controller)
{
    assert(controller->stage);
    return canvas_make(controller->stage, &controller->viewpoint, controller->size);
}

static float aspect_of(ScreenSize size)
{
    return (float)size.width / (float)size.height;
}

static void request_load(const Controller *controller)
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
        request_load(controller);
    }
}

void controller_open_file(Controller *controller, size_t index)
{
    if (changes_are_unsaved(&controller->changes)) {
        notices_say(&controller->notices,
                    "Save or revert your changes before opening another scene.");
        return;
    }
    playlist_open(&controller->playlist, index);
    changes_open(&controller->changes, controller->desc.overrides, controller->desc.override_count);
    drag_end_if(&controller->drag, DRAG_HANDLE);
    pick_cancel(&controller->pick);
    selection_forget_path(&controller->selection);
    filters_show_all(&controller->filters);
    controller->filters.method = NULL;
    request_load(controller);
}

void controller_init(Controller *controller, const ControllerDesc *desc, ScreenSize size)
{
    assert(desc->file_count > 0);
    *controller = (Controller){
        .desc = *desc,
        .selection.trace = desc->trace,
        .viewpoint.camera_name = desc->camera,
        .size = size,
        .picture_is_stale = true,
    };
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
}

void controller_assign(Controller *controller, const Assignments *assignments)
{
    if (assignments->list.count == 0) {
        return;
    }
    assert(controller_has_scene(controller));
    const Document *shown = &controller->stage->scene.document;
    const Keying keying = {.shown = shown,
                           .unloaded = &controller->unloaded,
                           .time = controller->viewpoint.moment.time};
    for (size_t i = 0; i < assignments->list.count; i++) {
        if (keying_resolve(&keying, &assignments->list.items[i], &controller->unloaded)) {
            controller->viewpoint.is_paused = true;
        }
    }
    const Assignments *all = &controller->unloaded;
    const Assignments plain = {
        .list = {.items = all->list.items + all->list.count - assignments->list.count,
                 .count = assignments->list.count}};
    changes_apply(&controller->changes, &plain, shown, &controller->notices);
    controller->edit_count++;
    request_load(controller);
}

static void save(Controller *controller)
{
    if (changes_ask_for_save(&controller->changes)) {
        reloader_save(controller->desc.reloader);
    }
}

/* `move` is one such as history_undo. */
static void move_in_history(Controller *controller, bool (*move)(History *history))
{
    if (move(&controller->changes.history)) {
        assignments_release(&controller->unloaded);
        request_load(controller);
    }
}

static void write_view(Controller *controller, KeyWish wish)
{
    const KeptView view = {.stage = controller->stage,
                           .name = controller->desc.camera,
                           .shown = &controller->viewpoint.camera,
                           .moment = &controller->viewpoint.moment,
                           .wish = wish};
    Assignments assignments = {0};
    keep_view(&view, &assignments);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static void frame_selection(Controller *controller)
{
    const Stage *stage = controller->stage;
    selection_refresh(&controller->selection, &stage->scene);
    const Box bounds =
        selection_bounds(&controller->selection, stage, &controller->viewpoint.moment);
    viewpoint_frame(&controller->viewpoint, stage, bounds);
}

static void open_in_editor(Controller *controller)
{
    const Item *item = controller->selection.item;
    FileLine source;
    if (!item || !item_find_source(item, &source)) {
        return;
    }
    Error error;
    if (!editor_open(source.file, source.line, &error)) {
        notices_say(&controller->notices, "%s; set DIORAMA_EDITOR to your editor", error.message);
    }
}

/* Each of the next five performs some of the actions, and returns false for the others. */

static bool perform_on_changes(Controller *controller, Action action)
{
    switch (action.kind) {
    case ACTION_SAVE:
        save(controller);
        return true;
    case ACTION_UNDO:
        move_in_history(controller, history_undo);
        return true;
    case ACTION_REDO:
        move_in_history(controller, history_redo);
        return true;
    case ACTION_REVERT:
        move_in_history(controller, history_revert);
        return true;
    case ACTION_TOGGLE_AT_SOURCE:
        changes_toggle_at_source(&controller->changes);
        request_load(controller);
        return true;
    case ACTION_KEEP_VIEW:
        write_view(controller, KEY_IF_KEYED);
        return true;
    case ACTION_KEY_VIEW:
        changes_begin_gesture(&controller->changes);
        write_view(controller, KEY_ADD);
        return true;
    default:
        return false;
    }
}

static bool perform_opening_or_closing(Controller *controller, Action action)
{
    switch (action.kind) {
    case ACTION_NEXT_SCENE:
        controller_open_file(controller, playlist_next(&controller->playlist));
        return true;
    case ACTION_PREVIOUS_SCENE:
        controller_open_file(controller, playlist_previous(&controller->playlist));
        return true;
    case ACTION_CLOSE:
        closing_request(&controller->closing, &controller->changes);
        return true;
    case ACTION_SAVE_AND_CLOSE:
        closing_await_save(&controller->closing);
        save(controller);
        return true;
    case ACTION_DISCARD_AND_CLOSE:
        closing_discard(&controller->closing);
        return true;
    case ACTION_STAY_OPEN:
        closing_cancel(&controller->closing);
        return true;
    default:
        return false;
    }
}

static bool perform_on_window(Controller *controller, Action action)
{
    switch (action.kind) {
    case ACTION_TOGGLE_INSPECTOR:
        controller->shows_inspector = !controller->shows_inspector;
        controller_start_inspecting(controller);
        controller->picture_is_stale = true; /* Drawing it gives the inspector its counts. */
        return true;
    case ACTION_TOGGLE_HELP:
        controller->shows_help = !controller->shows_help;
        return true;
    case ACTION_TOGGLE_PAUSE:
        controller->viewpoint.is_paused = !controller->viewpoint.is_paused;
        return true;
    case ACTION_DISMISS:
        controller->shows_help = false;
        closing_cancel(&controller->closing);
        selection_clear(&controller->selection, &controller->stage->scene);
        return true;
    case ACTION_SCREENSHOT:
        controller->wants_screenshot = true;
        return true;
    case ACTION_OPEN_IN_EDITOR:
        open_in_editor(controller);
        return true;
    default:
        return false;
    }
}

static bool perform_on_filters(Controller *controller, Action action)
{
    Filters *filters = &controller->filters;
    const char *selected = text_string(&controller->selection.path);
    switch (action.kind) {
    case ACTION_SHOW_VIEW:
        filters->view = action.view;
        break;
    case ACTION_TOGGLE_WIREFRAME:
        filters->wireframe = !filters->wireframe;
        break;
    case ACTION_TOGGLE_TRACING:
        filters_toggle_method(filters, controller->stage->scene.file.render.method);
        controller->awaits_other_method = true;
        break;
    case ACTION_TOGGLE_SOLO:
        filters_toggle_solo(filters, selected);
        break;
    case ACTION_TOGGLE_HIDDEN:
        filters_toggle_hidden(filters, selected);
        break;
    case ACTION_SHOW_ALL:
        filters_show_all(filters);
        break;
    default:
        return false;
    }
    request_load(controller);
    return true;
}

static bool perform_on_viewpoint(Controller *controller, Action action)
{
    Viewpoint *viewpoint = &controller->viewpoint;
    switch (action.kind) {
    case ACTION_SET_TIME:
        viewpoint_set_time(viewpoint, action.time);
        break;
    case ACTION_STEP_BACK:
        viewpoint_step_time(viewpoint, -1);
        break;
    case ACTION_STEP_FORWARD:
        viewpoint_step_time(viewpoint, 1);
        break;
    case ACTION_TOGGLE_LOOP:
        viewpoint_toggle_loop(viewpoint, controller->stage);
        break;
    case ACTION_NEXT_CONTROL:
        viewpoint_next_control(viewpoint, &controller->stage->scene);
        break;
    case ACTION_FRAME_SELECTION:
        frame_selection(controller);
        break;
    case ACTION_RESET_CAMERA:
        viewpoint_reset_camera(viewpoint, controller->stage, aspect_of(controller->size));
        break;
    default:
        return false;
    }
    viewpoint_follow_camera(viewpoint, controller->stage);
    controller->picture_is_stale = true;
    return true;
}

void controller_perform(Controller *controller, Action action)
{
    const bool is_performed =
        perform_on_changes(controller, action) || perform_opening_or_closing(controller, action) ||
        perform_on_window(controller, action) || perform_on_filters(controller, action) ||
        perform_on_viewpoint(controller, action);
    assert(is_performed || action.kind == ACTION_NONE);
    (void)is_performed;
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
    selection_forget_scene(&controller->selection);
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

static void adopt(Controller *controller, const Stage *stage)
{
    const bool is_newly_opened = controller->stage_opening != controller->playlist.opening;
    release_stage(controller);
    controller->stage = shared_retain(stage);
    controller->stage_opening = controller->playlist.opening;
    controller->picture_is_stale = true;

    const float aspect = aspect_of(controller->size);
    if (is_newly_opened) {
        viewpoint_open(&controller->viewpoint, stage, aspect, controller->desc.time);
    } else {
        viewpoint_reload(&controller->viewpoint, stage, aspect);
    }
    if (controller->inspects) {
        controller_start_inspecting(
            controller); /* This stage may have been asked for before that began. */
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

void controller_take_reload(Controller *controller, const Reload *reload)
{
    assert(controller_wants_reload(controller, reload));
    const LoadOutcome outcome = {
        .diagnostics = &reload->diagnostics,
        .from_disk = reload->from_disk || controller->awaits_other_method,
        .has_unsaved_changes = changes_are_unsaved(&controller->changes),
    };
    notices_take_load(&controller->notices, &outcome);
    controller->awaits_other_method = kept_its_method(controller, reload->stage);
    if (controller->awaits_other_method) {
        filters_toggle_method(&controller->filters, reload->stage->scene.file.render.method);
        request_load(controller);
    }
    if (reload->edit_count == controller->edit_count) {
        assignments_release(&controller->unloaded);
    }
    if (reload->stage) {
        adopt(controller, reload->stage);
    } else if (!controller_has_scene(controller)) {
        controller_drop_stage(controller); /* The last good picture is of another scene. */
    }
    trace_line(controller->desc.trace, "%s %.6f",
               reload->diagnostics.errors > 0 ? "broken" : "loaded", system_seconds());
}

static void take_save(Controller *controller, const SaveResult *result)
{
    const bool saves_again = changes_finish_save(&controller->changes, result->saved);
    if (result->saved) {
        notices_say(&controller->notices, "Saved %s", playlist_path(&controller->playlist));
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
    selection_set_probe(&controller->selection, &controller->stage->scene, probe);
    if (probe->entity != NO_ENTITY) {
        controller->shows_inspector = true;
        controller->picture_is_stale = true;
    }
}
