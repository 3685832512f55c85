#include "viewer/session.h"

#include "stage/save.h"

#include <stdlib.h>

enum { MOST_CONFLICT_BYTES = 900 }; /* Leaves a message room for the advice that ends it. */

static void note_saved(Session *session, const Revision *revision)
{
    shared_retain(revision);
    shared_release(session->saved);
    session->saved = revision;
}

/* From what the files hold to what is asked for. Release with free(items). */
static Route unsaved_route(Session *session, const LoadRequest *request)
{
    if (session->opening != request->opening) {
        const Revision *first = request->revision;
        while (first->parent) {
            first = first->parent;
        }
        note_saved(session, first);
        session->opening = request->opening;
    }
    return route_between(session->saved, request->revision);
}

static const Buffers *take_buffers(Session *session)
{
    shared_release(session->buffers);
    session->buffers = link_buffers(session->link);
    return session->buffers;
}

bool session_has_new_text(Session *session, const Watch *watch)
{
    const Buffers *earlier = shared_retain(session->buffers);
    const Buffers *now = take_buffers(session);
    const bool is_new = now != earlier && buffers_hash(now, watch) != buffers_hash(earlier, watch);
    shared_release(earlier);
    return is_new;
}

void session_load(Session *session, const LoadRequest *request, Watch *watch, Reload *reload)
{
    const char *path = request->compared_path ? request->compared_path : request->path;
    const Route route = request->compared_path ? (Route){0} : unsaved_route(session, request);
    const Buffers *buffers = take_buffers(session);
    Drafts drafts = {.buffers = request->compared_path ? NULL : buffers};
    if (model_has_extension(path)) {
        const Draft scene = loader_model_scene(&drafts.arena, path);
        drafts_begin(&drafts, &scene);
    }
    const bool is_made = route_follow(&route, path, request->mode, &drafts, &reload->diagnostics);

    /* These stamps are the older, so an edit between the two reads is still noticed. */
    watch_merge(watch, &drafts.watch);
    reload->changes_do_not_fit = !is_made;
    if (is_made) {
        reload->difference = difference_of(&drafts);
        DocumentDesc desc = drafts_describe(&drafts, path);
        desc.overrides = request->overrides;
        desc.override_count = request->override_count;
        loader_prepare_for_window(session->loader, request->inspects);
        reload->stage =
            loader_load(session->loader, &desc, &request->mask, watch, &reload->diagnostics);
    }
    drafts_release(&drafts);
    free(route.items);
}

typedef struct Saving {
    Link *link;
    const Buffers *buffers; /* That the drafts are made from. */
    const LoadRequest *request;
    Route route;
    Text conflicts;
} Saving;

static bool make_drafts(void *context, Drafts *drafts, Diagnostics *diagnostics)
{
    Saving *saving = context;
    const LoadRequest *request = saving->request;
    /* A save tries again if a file changes under it, and a conflict is described only once. */
    if (saving->conflicts.size > 0) {
        return false;
    }
    shared_release(saving->buffers);
    saving->buffers = link_buffers(saving->link);
    drafts->buffers = saving->buffers;
    if (!route_follow(&saving->route, request->path, request->mode, drafts, diagnostics)) {
        return false;
    }
    return !route_take_conflicts(&saving->route, &saving->conflicts);
}

static WriteResult write_to_editor(void *context, const Drafts *drafts, Error *error)
{
    const Saving *saving = context;
    return link_write(saving->link, drafts, error);
}

bool session_save(Session *session, const LoadRequest *request, Error *error)
{
    Saving saving = {
        .link = session->link, .request = request, .route = unsaved_route(session, request)};
    const SaveDesc save = {.path = request->path,
                           .context = &saving,
                           .make = make_drafts,
                           .write = session->link ? write_to_editor : NULL};
    Diagnostics diagnostics = {0};
    const bool ok = save_scene(session->loader, &save, &diagnostics, error);
    if (ok) {
        route_note_saved(&saving.route);
        note_saved(session, request->revision);
    } else if (saving.conflicts.size > 0) {
        error_fill(error, FAULT_INPUT,
                   "Conflict, so nothing was saved. %.*sSave again to write yours, or revert.",
                   MOST_CONFLICT_BYTES, saving.conflicts.data);
    } else if (diagnostics.errors > 0) {
        error_fill(error, error->fault, "%s: %s", error->message,
                   diagnostics_first_error(&diagnostics)->message);
    }
    diagnostics_release(&diagnostics);
    shared_release(saving.buffers);
    text_release(&saving.conflicts);
    free(saving.route.items);
    return ok;
}

void session_release(Session *session)
{
    shared_release(session->saved);
    shared_release(session->buffers);
}
