/* What the controller makes of changes to the scene: new values, and the actions that build it. */
#include "viewer/controller.h"

#include "viewer/building/proposal.h"
#include "viewer/keying.h"

#include <stdlib.h>

bool controller_shows_every_edit(const Controller *controller)
{
    return controller->loaded_edit_count == controller->edit_count;
}

/* The picture is then not of the editor's text, and a change would land there only later. */
static bool editor_text_is_broken(const Controller *controller)
{
    return controller->desc.link && controller->notices.problems.size > 0 &&
           !changes_are_unsaved(&controller->changes);
}

/* While things are being added or moved, the PATHs of the stage that shows may be out of date. */
bool controller_may_edit(const Controller *controller)
{
    return controller_has_scene(controller) && !controller_is_comparing(controller) &&
           !controller->awaits_structure && !editor_text_is_broken(controller);
}

/* Said at the first change, and not only at the save that fails. */
static void note_edit(Controller *controller)
{
    const char *path = playlist_path(&controller->playlist);
    if (model_has_extension(path) && controller->changes.history.current->depth == 1) {
        notices_say(&controller->notices,
                    "%s is a model, so this cannot be saved. To keep changes, open a file that "
                    "holds {} and drop the model on it.",
                    path_name(path));
    }
    controller->edit_count++;
    controller->light_match.step = MATCH_OFF;
}

void controller_assign(Controller *controller, const Assignments *assignments)
{
    if (assignments->list.count == 0 || !controller_may_edit(controller)) {
        return;
    }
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
    note_edit(controller);
    controller_request_load(controller);
}

static void follow_with_selection(Controller *controller, const Proposal *proposal)
{
    Selection *selection = &controller->selection;
    for (size_t i = 0; i < proposal->path_changes.count; i++) {
        const PathChange *change = &proposal->path_changes.items[i];
        selection_note_path_change(selection, change->before, change->after);
        filters_change_path(&controller->filters, change->before, change->after);
    }
    for (size_t i = 0; i < proposal->ops.count; i++) {
        const EditOp *op = &proposal->ops.items[i];
        if (op->kind == EDIT_DELETE && filters_is_hidden(&controller->filters, op->path)) {
            filters_toggle_hidden(&controller->filters, op->path); /* Its PATH may be used again. */
        }
    }
    if (proposal->changes_selection) {
        selection_replace(selection, proposal->selected.items, proposal->selected.count);
    }
}

void controller_follow_with_filters(Controller *controller)
{
    Filters *filters = &controller->filters;
    Arena arena = {0};
    bool has_changed = false;
    for (size_t i = 0; i <= filters->hidden.count; i++) {
        const bool is_turn_of_solo = i == filters->hidden.count;
        const char *path = arena_copy_string(&arena, is_turn_of_solo ? text_string(&filters->solo)
                                                                     : filters->hidden.items[i]);
        const char *other = selection_other_path(&controller->selection, path, &arena);
        if (other) {
            filters_change_path(filters, path, other);
            has_changed = true;
        }
    }
    arena_release(&arena);
    if (has_changed) {
        controller_request_load(controller);
    }
}

static void accept(Controller *controller, const Proposal *proposal)
{
    changes_record(&controller->changes, proposal->ops.items, proposal->ops.count,
                   &controller->stage->scene.document, &controller->notices);
    follow_with_selection(controller, proposal);
    if (proposal->remark) {
        notices_say(&controller->notices, "%s", proposal->remark);
    }
    note_edit(controller);
    controller->awaits_structure = true;
    controller_request_load(controller);
}

static void build_now(Controller *controller, Action action)
{
    if (controller->notices.problems.size > 0) {
        notices_say(&controller->notices, "The scene has errors. Mend them, or undo, first.");
        return;
    }
    const Canvas canvas = controller_canvas(controller);
    Proposal proposal = {.canvas = &canvas,
                         .selection = &controller->selection,
                         .view = &controller->viewpoint.camera};
    Error error;
    if (!proposal_make(&proposal, action, &error)) {
        notices_say(&controller->notices, "Nothing was changed: %s.", error.message);
    } else if (proposal.ops.count > 0) {
        accept(controller, &proposal);
    }
    proposal_release(&proposal);
}

void controller_build(Controller *controller, Action action)
{
    if (controller_is_comparing(controller)) {
        notices_say(&controller->notices, "Flip back to your own scene to change it.");
        return;
    }
    if (editor_text_is_broken(controller)) {
        notices_say(&controller->notices, "The scene has errors. Mend them in the editor first.");
        return;
    }
    drag_end_if(&controller->drag, DRAG_HANDLE);
    Backlog *backlog = &controller->backlog;
    if (backlog->actions.count == 0) {
        backlog->selection_stamp = controller->selection.times_set;
    }
    action.path = arena_copy_optional(&backlog->arena, action.path);
    action.text = arena_copy_optional(&backlog->arena, action.text);
    ARRAY_PUSH(backlog->actions, action);
    controller_work_off_backlog(controller);
}

void controller_drop_backlog(Controller *controller)
{
    free(controller->backlog.actions.items);
    arena_release(&controller->backlog.arena);
    controller->backlog = (Backlog){0};
}

void controller_work_off_backlog(Controller *controller)
{
    Backlog *backlog = &controller->backlog;
    while (backlog->done < backlog->actions.count && controller_shows_every_edit(controller)) {
        const Action action = backlog->actions.items[backlog->done++];
        const bool is_still_meant = action.kind == ACTION_RENAME ||
                                    backlog->selection_stamp == controller->selection.times_set;
        if (is_still_meant && controller_may_edit(controller)) {
            build_now(controller, action);
            backlog->selection_stamp = controller->selection.times_set;
        } else {
            notices_say(&controller->notices,
                        "Nothing was changed, since the selection changed while the scene loaded.");
        }
    }
    if (backlog->done == backlog->actions.count) {
        const bool saves = backlog->ends_with_save;
        controller_drop_backlog(controller);
        if (saves) {
            controller_perform(controller, (Action){.kind = ACTION_SAVE});
        }
    }
}
