#include "edit/revision.h"

#include "edit/patch.h"

#include <stdlib.h>
#include <string.h>

/* What the changed paths hold on one side of a revision, before it or after. */
typedef struct Side {
    Sighting *seen;        /* When the changes were last made. */
    const char **expected; /* The contexts that the user has seen. */
} Side;

/* What was learnt when a revision's changes were last made. */
typedef struct Memo {
    Arena arena;
    bool is_known, was_saved;
    OverrideMode mode;
    Patches patches; /* From the parent's text to the revision's. */
    Watch watch;     /* The files, as they were then. */
    Side before, after;
} Memo;

static void destroy_revision(void *object)
{
    Revision *revision = object;
    patches_release(&revision->memo->patches);
    watch_release(&revision->memo->watch);
    arena_release(&revision->memo->arena);
    arena_release(&revision->arena);
    shared_release(revision->parent);
}

const Revision *revision_create(const Revision *parent, const Override *changes, size_t count)
{
    Revision *revision = shared_create(sizeof *revision, 0, destroy_revision);
    Arena *arena = &revision->arena;
    Override *copies = ARENA_NEW(arena, Override, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = override_copy(arena, &changes[i]);
    }
    revision->parent = shared_retain(parent);
    revision->depth = parent ? parent->depth + 1 : 0;
    revision->changes = copies;
    revision->change_count = count;
    revision->memo = ARENA_NEW(arena, Memo, 1);
    return revision;
}

Route route_between(const Revision *from, const Revision *to)
{
    Route route = {0};
    Route way_down = {0};
    while (from != to) {
        if (from->depth >= to->depth) {
            ARRAY_PUSH(route, (Move){.revision = from, .undoes = true});
            from = from->parent;
        } else {
            ARRAY_PUSH(way_down, (Move){.revision = to});
            to = to->parent;
        }
    }
    while (way_down.count) {
        way_down.count--;
        ARRAY_PUSH(route, way_down.items[way_down.count]);
    }
    free(way_down.items);
    return route;
}

static Side *start_of(Move move)
{
    return move.undoes ? &move.revision->memo->after : &move.revision->memo->before;
}

static Side *end_of(Move move)
{
    return move.undoes ? &move.revision->memo->before : &move.revision->memo->after;
}

static void accept_as_seen(Arena *arena, Side *side, size_t count)
{
    side->expected = ARENA_NEW(arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        side->expected[i] = side->seen[i].context;
    }
}

/* The revision's own changes, or those that put the old values back. */
static const Override *changes_of(Move move)
{
    const Revision *revision = move.revision;
    if (!move.undoes) {
        return revision->changes;
    }
    Memo *memo = revision->memo;
    Override *inverse = ARENA_NEW(&memo->arena, Override, revision->change_count);
    for (size_t i = 0; i < revision->change_count; i++) {
        inverse[i] = revision->changes[i];
        inverse[i].value = memo->before.seen[i].value;
    }
    return inverse;
}

static bool make_again(Move move, const char *path, OverrideMode mode, Drafts *drafts,
                       Diagnostics *diagnostics)
{
    Memo *memo = move.revision->memo;
    const size_t count = move.revision->change_count;
    const EditLog log = {.arena = &memo->arena,
                         .before = ARENA_NEW(&memo->arena, Sighting, count),
                         .after = ARENA_NEW(&memo->arena, Sighting, count)};
    const EditDesc edit = {.path = path,
                           .changes = changes_of(move),
                           .change_count = count,
                           .mode = mode,
                           .log = &log};
    Drafts earlier = drafts_copy(drafts);
    const bool ok = edit_apply(drafts, &edit, diagnostics);
    if (ok) {
        patches_release(&memo->patches);
        memo->patches = patches_between(&earlier, drafts, move.undoes);
        watch_release(&memo->watch);
        watch_merge(&memo->watch, &drafts->watch);
        start_of(move)->seen = log.before;
        end_of(move)->seen = log.after;
        if (!memo->is_known) {
            accept_as_seen(&memo->arena, start_of(move), count);
        }
        accept_as_seen(&memo->arena, end_of(move), count);
        memo->mode = mode;
        memo->is_known = true;
    }
    drafts_release(&earlier);
    return ok;
}

bool route_follow(const Route *route, const char *path, OverrideMode mode, Drafts *drafts,
                  Diagnostics *diagnostics)
{
    for (size_t i = 0; i < route->count; i++) {
        const Move move = route->items[i];
        const Memo *memo = move.revision->memo;
        /* An unsaved change is made again after any edit elsewhere, to see if that touched it. */
        const bool is_current = memo->was_saved || (memo->is_known && memo->mode == mode &&
                                                    !watch_changed(&memo->watch));
        if (is_current && patches_apply(&memo->patches, move.undoes, drafts)) {
            continue;
        }
        if (!make_again(move, path, memo->was_saved ? memo->mode : mode, drafts, diagnostics)) {
            return false;
        }
    }
    return true;
}

bool route_take_conflicts(const Route *route, Text *out)
{
    bool found = false;
    for (size_t m = 0; m < route->count; m++) {
        const Move move = route->items[m];
        const Revision *revision = move.revision;
        Side *start = start_of(move);
        for (size_t i = 0; i < revision->change_count; i++) {
            if (strcmp(start->seen[i].context, start->expected[i]) != 0) {
                text_format(out, "%s: yours is %.200s, and the file now has %.200s. ",
                            revision->changes[i].path, end_of(move)->seen[i].value,
                            start->seen[i].context);
                start->expected[i] = start->seen[i].context;
                found = true;
            }
        }
    }
    return found;
}

void route_note_saved(const Route *route)
{
    for (size_t i = 0; i < route->count; i++) {
        Memo *memo = route->items[i].revision->memo;
        memo->was_saved = true;
        watch_release(&memo->watch);
    }
}
