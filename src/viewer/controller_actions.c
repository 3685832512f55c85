/* What the controller does for each action. */
#include "viewer/controller.h"

#include "viewer/editor.h"
#include "viewer/keep_view.h"

#include <stdlib.h>

static void save(Controller *controller)
{
    if (controller->backlog.actions.count > 0) {
        controller->backlog.ends_with_save = true;
    } else if (changes_ask_for_save(&controller->changes)) {
        reloader_save(controller->desc.reloader);
    }
}

/* `move` is one such as history_undo. */
static void move_in_history(Controller *controller, bool (*move)(History *history))
{
    drag_end_if(&controller->drag, DRAG_HANDLE);
    controller_drop_backlog(controller);
    if (move(&controller->changes.history)) {
        controller->flip = FLIP_NONE;
        controller->edit_count++;
        controller->light_match.step = MATCH_OFF;
        assignments_release(&controller->unloaded);
        controller_request_load(controller);
    }
}

static void revert(Controller *controller)
{
    const History *history = &controller->changes.history;
    const bool had_changes = history->current != history->saved;
    move_in_history(controller, history_revert);
    if (had_changes && history->newest != history->current) {
        notices_confirm(&controller->notices,
                        "Reverted. Ctrl+Y brings the changes back, one by one.");
    }
}

/* Esc first gives up a drag of a handle, and what that has changed. */
static void dismiss(Controller *controller)
{
    if (controller->drag.kind == DRAG_HANDLE) {
        drag_end(&controller->drag);
        if (controller->changes.history.gesture == controller->changes.gesture) {
            move_in_history(controller, history_undo);
        }
        return;
    }
    controller->shows_help = false;
    closing_cancel(&controller->closing);
    selection_clear(&controller->selection);
}

static void write_view(Controller *controller, KeyWish wish)
{
    const KeptView view = {.stage = controller->stage,
                           .name = controller->camera_name,
                           .shown = &controller->viewpoint.camera,
                           .moment = &controller->viewpoint.moment,
                           .wish = wish};
    changes_begin_gesture(&controller->changes);
    Assignments assignments = {0};
    keep_view(&view, &assignments);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static void frame_selection(Controller *controller)
{
    const Box bounds = selection_bounds(&controller->selection, &controller->viewpoint.moment);
    viewpoint_frame(&controller->viewpoint, controller->stage, bounds);
}

static void open_in_editor(Controller *controller)
{
    const Item *item = controller->selection.item;
    FileLine source;
    if (!item || !item_find_source(item, &source)) {
        return;
    }
    const Node *node = item_source_node(item);
    Error error;
    if (controller->desc.link) {
        const Source whole_file = {.name = source.file, .text = "", .block_lines = (uint32_t[]){1}};
        link_reveal(controller->desc.link, node ? node->source : &whole_file,
                    node ? node->start : 0);
    } else if (!editor_open(source.file, source.line, &error)) {
        notices_say(&controller->notices, "%s; set DIORAMA_EDITOR to your editor", error.message);
    }
}

static void look_through(Controller *controller, const char *name)
{
    controller_name_camera(controller, name);
    viewpoint_show_frame(&controller->viewpoint, controller->stage, true);
    viewpoint_look_through(&controller->viewpoint, controller->stage,
                           controller_aspect(controller));
}

/* One that is selected, and not in use, goes first. So does the one in use, if it has no guide. */
static void look_through_next(Controller *controller)
{
    const Item *item = controller->selection.item;
    if (item && item->kind == ITEM_CAMERA &&
        !strings_are_equal(item->name, controller->camera_name)) {
        look_through(controller, item->name);
        return;
    }
    CameraNames names = stage_camera_names(controller->stage);
    size_t index = 0;
    while (index < names.count && !strings_are_equal(names.items[index], controller->camera_name)) {
        index++;
    }
    index += controller->viewpoint.frame_aspect > 0 ? 1 : 0;
    look_through(controller, index < names.count ? names.items[index] : NULL);
    free(names.items);
}

static void flip_to(Controller *controller, Flip flip)
{
    if (flip == FLIP_TO_OTHER_SCENE && !playlist_other_path(&controller->playlist)) {
        notices_say(&controller->notices,
                    "There is no other scene. Name two on the command line, or drop one here.");
        return;
    }
    drag_end_if(&controller->drag, DRAG_HANDLE);
    controller->flip = controller->flip == flip ? FLIP_NONE : flip;
}

static void toggle_hidden(Controller *controller, const char *path)
{
    const Selection *selection = &controller->selection;
    Arena arena = {0};
    for (size_t i = 0; !path && i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        if (chosen->is_found && item_can_hide(&chosen->item)) {
            filters_toggle_hidden(&controller->filters, item_path(&arena, &chosen->item));
        }
    }
    if (path) {
        filters_toggle_hidden(&controller->filters, path);
    }
    arena_release(&arena);
}

static void toggle_solo(Controller *controller)
{
    const Item *item = controller->selection.item;
    Text path = {0};
    if (item && item->kind == ITEM_LIGHT) {
        item_add_path(&path, item);
    }
    filters_toggle_solo(&controller->filters, text_string(&path));
    text_release(&path);
}

static void show_tab(Controller *controller, uint32_t tab)
{
    controller->preferences.shows_drawer = true;
    controller->preferences.tab = tab;
}

/* With the panels it is a tab of the drawer, and without them it lies over the picture. */
static void toggle_help(Controller *controller)
{
    Preferences *preferences = &controller->preferences;
    if (!preferences->shows_panels) {
        controller->shows_help = !controller->shows_help;
    } else if (preferences->shows_drawer && preferences->tab == TAB_KEYS) {
        preferences->shows_drawer = false;
    } else {
        show_tab(controller, TAB_KEYS);
    }
}

static void show_panels(Controller *controller, bool shows)
{
    controller->preferences.shows_panels = shows;
    controller->shows_help = false;
    controller_start_inspecting(controller);
    controller->picture_is_stale = true; /* Drawing it gives the panels their counts. */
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
        revert(controller);
        return true;
    case ACTION_TOGGLE_AT_SOURCE:
        changes_toggle_at_source(&controller->changes);
        controller_request_load(controller);
        return true;
    case ACTION_MATCH_PIXEL:
        controller_toggle_light_match(controller);
        return true;
    case ACTION_SET_PIXEL_COLOR:
        controller_set_pixel_color(controller, action.choice);
        return true;
    case ACTION_KEEP_VIEW:
        write_view(controller, KEY_IF_KEYED);
        return true;
    case ACTION_KEY_VIEW:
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
    case ACTION_TOGGLE_PANELS:
        show_panels(controller, !controller->preferences.shows_panels);
        return true;
    case ACTION_TOGGLE_DRAWER:
        controller->preferences.shows_drawer = !controller->preferences.shows_drawer;
        return true;
    case ACTION_SHOW_TAB:
        show_tab(controller, action.choice);
        return true;
    case ACTION_TOGGLE_HELP:
        toggle_help(controller);
        return true;
    case ACTION_ASK:
        show_panels(controller, true);
        controller->question = action.choice;
        return true;
    case ACTION_SET_TOOL:
        controller->tool.tool = action.choice;
        return true;
    case ACTION_TOGGLE_LOCAL_AXES:
        controller->tool.is_local = !controller->tool.is_local;
        return true;
    case ACTION_TOGGLE_PAUSE:
        controller->viewpoint.is_paused = !controller->viewpoint.is_paused;
        return true;
    case ACTION_DISMISS:
        dismiss(controller);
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
    switch (action.kind) {
    case ACTION_SHOW_VIEW:
        filters->view = action.choice;
        break;
    case ACTION_TOGGLE_WIREFRAME:
        filters->wireframe = !filters->wireframe;
        break;
    case ACTION_TOGGLE_TRACING:
        filters_toggle_method(filters, controller->stage->scene.file.render.method);
        controller->awaits_other_method = true;
        break;
    case ACTION_TOGGLE_SOLO:
        toggle_solo(controller);
        break;
    case ACTION_TOGGLE_HIDDEN:
        toggle_hidden(controller, action.path);
        break;
    case ACTION_TOGGLE_FLOOR_GRID:
        filters->floor_grid = !filters->floor_grid;
        break;
    case ACTION_FLIP_TO_SAVED:
        flip_to(controller, FLIP_TO_SAVED);
        break;
    case ACTION_FLIP_TO_OTHER_SCENE:
        flip_to(controller, FLIP_TO_OTHER_SCENE);
        break;
    case ACTION_SHOW_ALL:
        filters_show_all(filters);
        break;
    default:
        return false;
    }
    controller_request_load(controller);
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
    case ACTION_LOOK_THROUGH:
        look_through(controller, action.text);
        break;
    case ACTION_NEXT_CAMERA:
        look_through_next(controller);
        break;
    case ACTION_TOGGLE_FRAME_GUIDE:
        viewpoint_show_frame(viewpoint, controller->stage, viewpoint->frame_aspect == 0);
        break;
    case ACTION_RESET_CAMERA:
        viewpoint_reset_camera(viewpoint, controller->stage, controller_aspect(controller));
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
    if (!is_performed && action.kind != ACTION_NONE) {
        controller_build(controller, action);
    }
}

bool controller_allows(const Controller *controller, const Command *command)
{
    const Item *item = controller->selection.item;
    const History *history = &controller->changes.history;
    switch (command->action.kind) {
    case ACTION_SAVE:
    case ACTION_REVERT:
        return changes_are_unsaved(&controller->changes);
    case ACTION_UNDO:
        return history->current->parent != NULL;
    case ACTION_REDO:
        return history->current != history->newest;
    case ACTION_SHOW_ALL:
        return filters_leave_out_any(&controller->filters);
    case ACTION_TOGGLE_SOLO:
        return (item && item->kind == ITEM_LIGHT) || controller->filters.solo.size > 0;
    case ACTION_MATCH_PIXEL:
        return item && item->kind == ITEM_LIGHT;
    case ACTION_TOGGLE_HIDDEN:
        return item && item_can_hide(item);
    default:
        break;
    }
    if (command->need == NEEDS_OWN_THING) {
        return item && item_is_users_own(item);
    }
    if (command->need == NEEDS_SELECTION) {
        return item != NULL;
    }
    return command->need == NEEDS_NOTHING || controller_has_scene(controller);
}

bool controller_has_on(const Controller *controller, Action action)
{
    const Preferences *preferences = &controller->preferences;
    const Filters *filters = &controller->filters;
    const Stage *stage = controller->stage;
    switch (action.kind) {
    case ACTION_TOGGLE_AT_SOURCE:
        return controller->changes.mode == OVERRIDE_AT_SOURCE;
    case ACTION_TOGGLE_PANELS:
        return preferences->shows_panels;
    case ACTION_TOGGLE_DRAWER:
        return preferences->shows_drawer;
    case ACTION_SHOW_TAB:
        return preferences->shows_drawer && preferences->tab == action.choice;
    case ACTION_TOGGLE_HELP:
        return preferences->shows_drawer && preferences->tab == TAB_KEYS;
    case ACTION_TOGGLE_PAUSE:
        return controller->viewpoint.is_paused;
    case ACTION_TOGGLE_LOOP:
        return stage && viewpoint_loops(&controller->viewpoint, stage);
    case ACTION_SET_TOOL:
        return controller->tool.tool == action.choice;
    case ACTION_TOGGLE_LOCAL_AXES:
        return controller->tool.is_local;
    case ACTION_SHOW_VIEW:
        return filters->view == action.choice;
    case ACTION_TOGGLE_WIREFRAME:
        return filters->wireframe;
    case ACTION_TOGGLE_TRACING:
        return stage && stage->scene.file.render.method == METHOD_TRACE;
    case ACTION_TOGGLE_FLOOR_GRID:
        return filters->floor_grid;
    case ACTION_TOGGLE_SOLO:
        return filters->solo.size > 0;
    case ACTION_MATCH_PIXEL:
        return light_match_step(&controller->light_match, &controller->selection) != MATCH_OFF;
    case ACTION_TOGGLE_FRAME_GUIDE:
        return controller->viewpoint.frame_aspect > 0;
    case ACTION_FLIP_TO_SAVED:
        return controller->flip == FLIP_TO_SAVED;
    case ACTION_FLIP_TO_OTHER_SCENE:
        return controller->flip == FLIP_TO_OTHER_SCENE;
    default:
        return false;
    }
}
