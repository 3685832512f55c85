#include "viewer/changes.h"

#include "scene/lookup.h"

#include <assert.h>
#include <stdlib.h>

void changes_open(Changes *changes, const Override *overrides, size_t override_count)
{
    assert(!changes_are_saving(changes));
    history_release(&changes->history);
    history_init(&changes->history);
    changes_begin_gesture(changes);
    changes->overrides.count = 0;
    for (size_t i = 0; i < override_count; i++) {
        ARRAY_PUSH(changes->overrides, overrides[i]);
    }
}

void changes_release(Changes *changes)
{
    history_release(&changes->history);
    free(changes->overrides.items);
}

void changes_begin_gesture(Changes *changes)
{
    changes->gesture++;
}

/* Whether one holds the other. An override may spell a PATH differently, as with an index for a
 * name, so it is looked up first. */
static bool overlaps(Lookup *lookup, const Override *override, const char *path)
{
    const Node *node = lookup_path(lookup, override->path);
    Text overridden = {0};
    if (node) {
        node_add_path(&overridden, node);
    } else {
        text_add(&overridden, override->path);
    }
    const bool overlap =
        path_is_within(path, overridden.data) || path_is_within(overridden.data, path);
    text_release(&overridden);
    return overlap;
}

/* A --set is shown on top of the changes, where it would hide one to the same value. */
static void drop_overrides_of(Changes *changes, const char *path, const Document *shown,
                              Notices *notices)
{
    Lookup lookup = {.document = shown};
    size_t kept = 0;
    for (size_t i = 0; i < changes->overrides.count; i++) {
        const Override override = changes->overrides.items[i];
        if (overlaps(&lookup, &override, path)) {
            notices_say(notices, "Your change takes the place of --set %s.", override.path);
        } else {
            changes->overrides.items[kept++] = override;
        }
    }
    changes->overrides.count = kept;
    lookup_release(&lookup);
}

void changes_apply(Changes *changes, const Assignments *assignments, const Document *shown,
                   Notices *notices)
{
    assert(changes->history.current);
    for (size_t i = 0; i < assignments->list.count; i++) {
        const Assignment *assignment = &assignments->list.items[i];
        drop_overrides_of(changes, assignment->path, shown, notices);
        history_change(&changes->history, changes->gesture, assignment->path, assignment->json);
    }
}

void changes_record(Changes *changes, const EditOp *ops, size_t count, const Document *shown,
                    Notices *notices)
{
    changes_begin_gesture(changes);
    for (size_t i = 0; i < count; i++) {
        if (ops[i].kind != EDIT_DUPLICATE) {
            drop_overrides_of(changes, ops[i].path, shown, notices);
        }
        history_record(&changes->history, changes->gesture, ops[i]);
    }
    changes_begin_gesture(changes);
}

void changes_toggle_at_source(Changes *changes)
{
    changes->mode = changes->mode == OVERRIDE_HERE ? OVERRIDE_AT_SOURCE : OVERRIDE_HERE;
}

bool changes_are_saving(const Changes *changes)
{
    return changes->save != SAVE_IDLE;
}

bool changes_are_unsaved(const Changes *changes)
{
    return changes->history.current != changes->history.saved || changes_are_saving(changes);
}

bool changes_ask_for_save(Changes *changes)
{
    if (!changes_are_unsaved(changes)) {
        return false;
    }
    changes_begin_gesture(changes);
    if (changes_are_saving(changes)) {
        changes->save = SAVE_RUNNING_AND_WANTED_AGAIN;
        return false;
    }
    changes->save = SAVE_RUNNING;
    return true;
}

bool changes_finish_save(Changes *changes, const Revision *saved)
{
    assert(changes_are_saving(changes));
    const bool is_wanted_again = changes->save == SAVE_RUNNING_AND_WANTED_AGAIN;
    changes->save = SAVE_IDLE;
    if (!saved) {
        /* After a conflict, only a save that the user asks for on seeing it may go ahead. */
        return false;
    }
    history_note_saved(&changes->history, saved);
    return is_wanted_again && changes_ask_for_save(changes);
}
