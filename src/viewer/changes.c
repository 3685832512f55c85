/* The user's changes: making, undoing and saving them. */
#include "scene/lookup.h"
#include "viewer/state.h"

#include <string.h>

bool changes_are_unsaved(const Viewer *viewer)
{
    return viewer->history.current != viewer->history.saved || viewer->saves_owed;
}

/* A --set is shown on top of the drafts, where it would hide the change to come. */
static void drop_overrides_of(Viewer *viewer, const char *path)
{
    Lookup lookup = {.document = &viewer->stage->scene.document};
    size_t kept = 0;
    for (size_t i = 0; i < viewer->overrides.count; i++) {
        const Override override = viewer->overrides.items[i];
        const Node *node = lookup_path(&lookup, override.path);
        Text own = {0};
        if (node) {
            node_add_path(&own, node);
        } else {
            text_add(&own, override.path);
        }
        if (path_is_within(path, own.data) || path_is_within(own.data, path)) {
            viewer_say(viewer, "Your change takes the place of --set %s.", override.path);
        } else {
            viewer->overrides.items[kept++] = override;
        }
        text_release(&own);
    }
    viewer->overrides.count = kept;
    lookup_release(&lookup);
}

void changes_set(Viewer *viewer, const char *item_path, const char *key, const char *json)
{
    Text path = {0};
    text_add(&path, item_path);
    path_add_name(&path, key);
    drop_overrides_of(viewer, path.data);
    history_change(&viewer->history, viewer->gesture, path.data, json);
    text_release(&path);
    viewer_request_load(viewer);
}

void changes_go(Viewer *viewer, bool (*move)(History *history))
{
    if (move(&viewer->history)) {
        viewer_request_load(viewer);
    }
}

void changes_save(Viewer *viewer)
{
    if (!changes_are_unsaved(viewer)) {
        return;
    }
    viewer->gesture++; /* What comes next is undone by itself. */
    if (!viewer->saves_owed) {
        reloader_save(viewer->reloader);
    }
    viewer->saves_owed = MIN(viewer->saves_owed + 1, 2);
}

void changes_take_save(Viewer *viewer)
{
    SaveResult result;
    if (!reloader_take_save(viewer->reloader, &result)) {
        return;
    }
    /* After a conflict, only a save that the user asks for on seeing it may go ahead. */
    const bool saves_again = viewer->saves_owed > 1 && result.saved;
    viewer->saves_owed = 0;
    viewer->frames_owed = FRAMES_TO_SETTLE;
    if (result.saved) {
        history_note_saved(&viewer->history, result.saved);
        viewer_say(viewer, "Saved %s", viewer->files.items[viewer->file]);
        viewer_trace(viewer, "saved");
    } else {
        viewer_say(viewer, "%s", result.error.message);
        viewer->closes_once_saved = viewer->breakdown.fault != FAULT_NONE;
    }
    shared_release(result.saved);
    if (saves_again) {
        changes_save(viewer);
    }
}
