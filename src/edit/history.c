#include "edit/history.h"

#include "syntax/address.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { NO_GESTURE = 0 };

/* Points `holder` at the revision, and moves its reference with it. */
static void hold(const Revision **holder, const Revision *revision)
{
    const Revision *old = *holder;
    *holder = shared_retain(revision);
    shared_release(old);
}

void history_init(History *history)
{
    *history = (History){.current = revision_create(NULL, NULL, 0)};
    hold(&history->newest, history->current);
    hold(&history->saved, history->current);
}

void history_release(History *history)
{
    shared_release(history->current);
    shared_release(history->newest);
    shared_release(history->saved);
    *history = (History){0};
}

/* A drag sets one PATH again and again, and only its last value counts. */
static bool is_superseded(const Revision *revision, size_t index, const EditOp *next)
{
    for (size_t i = index; i < revision->op_count; i++) {
        if (revision->ops[i].kind != EDIT_SET) {
            return false;
        }
    }
    return next->kind == EDIT_SET && strcmp(revision->ops[index].path, next->path) == 0;
}

void history_change(History *history, uint32_t gesture, const char *path, const char *json)
{
    history_record(history, gesture, (EditOp){.kind = EDIT_SET, .path = path, .value = json});
}

void history_record(History *history, uint32_t gesture, EditOp op)
{
    assert(gesture != NO_GESTURE);
    const Revision *current = history->current;
    const Revision *parent = current;
    ARRAY(EditOp) changes = {0};
    if (gesture == history->gesture) {
        /* A revision never changes, so one that has all of the gesture so far replaces it. */
        parent = current->parent;
        for (size_t i = 0; i < current->op_count; i++) {
            if (!is_superseded(current, i, &op)) {
                ARRAY_PUSH(changes, current->ops[i]);
            }
        }
    }
    op.label = "your change";
    ARRAY_PUSH(changes, op);

    const Revision *revision = revision_create(parent, changes.items, changes.count);
    hold(&history->current, revision);
    hold(&history->newest, revision);
    history->gesture = gesture;
    shared_release(revision);
    free(changes.items);
}

static bool go_to(History *history, const Revision *revision)
{
    if (!revision || revision == history->current) {
        return false;
    }
    hold(&history->current, revision);
    history->gesture = NO_GESTURE;
    return true;
}

/* `revision` itself if it is no deeper than that. */
static const Revision *ancestor_at(const Revision *revision, size_t depth)
{
    while (revision->depth > depth) {
        revision = revision->parent;
    }
    return revision;
}

bool history_undo(History *history)
{
    return go_to(history, history->current->parent);
}

bool history_redo(History *history)
{
    return go_to(history, ancestor_at(history->newest, history->current->depth + 1));
}

bool history_revert(History *history)
{
    const Revision *on_way_to_newest = ancestor_at(history->newest, history->saved->depth);
    if (on_way_to_newest != history->saved) {
        /* It is on another branch, to which redo cannot lead. */
        hold(&history->newest, history->saved);
    }
    return go_to(history, history->saved);
}

void history_note_saved(History *history, const Revision *revision)
{
    hold(&history->saved, revision);
}

size_t history_unsaved_count(const History *history)
{
    const Route route = route_between(history->saved, history->current);
    free(route.items);
    return route.count;
}

static bool revision_touches(const Revision *revision, const char *path)
{
    for (size_t i = 0; i < revision->op_count; i++) {
        if (revision->ops[i].kind == EDIT_SET && path_is_within(revision->ops[i].path, path)) {
            return true;
        }
    }
    return false;
}

bool history_touches(const History *history, const char *path)
{
    const Route route = route_between(history->saved, history->current);
    bool touches = false;
    for (size_t i = 0; i < route.count && !touches; i++) {
        touches = revision_touches(route.items[i].revision, path);
    }
    free(route.items);
    return touches;
}
