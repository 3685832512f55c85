#include "edit/history.h"

#include "syntax/address.h"

#include <stdlib.h>
#include <string.h>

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

void history_change(History *history, uint32_t gesture, const char *path, const char *json)
{
    const Revision *parent = history->current;
    ARRAY(Override) changes = {0};
    if (gesture == history->gesture) {
        for (size_t i = 0; i < parent->change_count; i++) {
            if (strcmp(parent->changes[i].path, path) != 0) {
                ARRAY_PUSH(changes, parent->changes[i]);
            }
        }
        parent = parent->parent;
    }
    ARRAY_PUSH(changes, (Override){.path = path, .value = json, .label = "your change"});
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
    history->gesture = 0;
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
    if (ancestor_at(history->newest, history->saved->depth) != history->saved) {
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

bool history_touches(const History *history, const char *path)
{
    const Route route = route_between(history->saved, history->current);
    bool found = false;
    for (size_t m = 0; m < route.count; m++) {
        const Revision *revision = route.items[m].revision;
        for (size_t i = 0; i < revision->change_count; i++) {
            found |= path_is_within(revision->changes[i].path, path);
        }
    }
    free(route.items);
    return found;
}
