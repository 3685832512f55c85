/* Unsaved changes: overrides on top of the files, with undo, until they are written back. */
#include "base/console.h"
#include "load/save.h"
#include "scene/address.h"
#include "scene/edit.h"
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

static void truncate_pending(Viewer *viewer, size_t count)
{
    while (viewer->pending.count > count) {
        const Pending *last = &viewer->pending.items[--viewer->pending.count];
        free(last->path);
        free(last->value);
        free(last->original);
    }
    viewer->applied = count;
}

/* An unnamed item is known only by its index, which an edit elsewhere can shift. So all of it has
 * to be as it was, and not just the one value. */
static const Node *witness(const Node *root, Address *address)
{
    const size_t count = address->count;
    const Node *node = root;
    for (address->count = 1; node && address->count <= count; address->count++) {
        node = address_find(root, address);
        if (node && node_holds_items(node->parent) && !node_item_name(node)) {
            break;
        }
    }
    return node;
}

/* What the files on disk say at `path`, as JSON. Release with free. */
static char *value_on_disk(const Viewer *viewer, const char *path)
{
    Document document = {0};
    Diagnostics ignored = {0};
    Address address;
    Error error;
    Text value = {0};
    const char *file = viewer->files.items[viewer->file];
    const Node *node = !model_has_extension(file) &&
                               document_init(&document, &(DocumentDesc){.path = file}, &ignored) &&
                               address_parse(&document.arena, path, &address, &error)
                           ? witness(document.root, &address)
                           : NULL;
    text_add(&value, "");
    if (node) {
        edit_add_json(&document.arena, &value, node, "");
    }
    document_release(&document);
    diagnostics_release(&ignored);
    return value.data;
}

bool changes_touch(const Viewer *viewer, const char *path)
{
    const size_t size = strlen(path);
    bool found = false;
    for (size_t i = 0; i < viewer->applied; i++) {
        found |= strncmp(viewer->pending.items[i].path, path, size) == 0 &&
                 strchr(".[", viewer->pending.items[i].path[size]);
    }
    return found;
}

void changes_set(Viewer *viewer, const char *item_path, const char *key, const char *json)
{
    Text path = {0};
    text_add(&path, item_path);
    path_add_name(&path, key);
    truncate_pending(viewer, viewer->applied);
    Pending *last = viewer->applied ? &viewer->pending.items[viewer->applied - 1] : NULL;
    if (last && last->gesture == viewer->gesture && strcmp(last->path, path.data) == 0) {
        free(last->value);
        last->value = memory_copy_string(json);
        text_release(&path);
    } else {
        viewer->applied =
            1 + ARRAY_PUSH(viewer->pending,
                           (Pending){path.data, memory_copy_string(json),
                                     value_on_disk(viewer, path.data), viewer->gesture});
    }

    viewer_request_load(viewer);
}

void changes_step(Viewer *viewer, bool forward)
{
    const Pending *list = viewer->pending.items;
    if (viewer->applied == (forward ? viewer->pending.count : 0)) {
        return;
    }
    const uint32_t gesture = list[viewer->applied - !forward].gesture;
    while (forward && viewer->applied < viewer->pending.count &&
           list[viewer->applied].gesture == gesture) {
        viewer->applied++;
    }
    while (!forward && viewer->applied && list[viewer->applied - 1].gesture == gesture) {
        viewer->applied--;
    }
    viewer_request_load(viewer);
}

void changes_clear(Viewer *viewer)
{
    truncate_pending(viewer, 0);
    viewer_request_load(viewer);
}

/* Changes apply on top of whatever was saved meanwhile, unless that touched the same value. Once
 * the user has seen what the file says now, the next save goes ahead. */
static bool show_conflicts(Viewer *viewer)
{
    Text list = {0};
    for (size_t i = 0; i < viewer->applied; i++) {
        Pending *change = &viewer->pending.items[i];
        char *now = value_on_disk(viewer, change->path);
        if (strcmp(now, change->original) != 0) {
            text_format(&list, "%s: yours is %s, and the file now has %.200s. ", change->path,
                        change->value, *now ? now : "nothing");
        }
        free(change->original);
        change->original = now;
    }
    const bool found = list.size;
    if (found) {
        viewer_say(viewer,
                   "Conflict, so nothing was saved. %sSave again to write yours, or revert.",
                   list.data);
    }
    text_release(&list);
    return found;
}

bool changes_save(Viewer *viewer)
{
    if (!viewer->applied || show_conflicts(viewer)) {
        return !viewer->applied;
    }
    const char *file = viewer->files.items[viewer->file];
    Override *changes = NEW(Override, viewer->applied);
    for (size_t i = 0; i < viewer->applied; i++) {
        changes[i] =
            (Override){viewer->pending.items[i].path, viewer->pending.items[i].value, NULL};
    }
    Diagnostics diagnostics = {0};
    Error error;
    reloader_pause(viewer->reloader);
    const bool ok = save_changes(viewer->loader, file, changes, viewer->applied, viewer->at_source,
                                 &diagnostics, &error);
    reloader_resume(viewer->reloader, viewer->renderer);
    if (ok) {
        changes_clear(viewer);
        viewer_say(viewer, "Saved %s", file);
        viewer_trace(viewer, "saved");
    } else {
        viewer_say(viewer, "%s. %s", error.message,
                   diagnostics.errors ? diagnostics.list.items[0]->message : "");
    }
    diagnostics_release(&diagnostics);
    free(changes);
    return ok;
}
