#include "edit/revision.h"

#include "edit/patch.h"
#include "syntax/address.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTED_VALUE = 200 }; /* In bytes, so that a conflict fits in an Error. */

/* What the changed PATHs hold on one side of a revision, before it or after. Each array has an item
 * for each change. Where the two disagree, the file was edited elsewhere: that is a conflict. */
typedef struct Side {
    const Snapshot *found;          /* When the changes were last made. */
    const char **accepted_contexts; /* Those that the user has seen. */
} Side;

typedef struct Outcome {
    Arena arena;
    bool is_known; /* The changes have been made at least once. Until then, the rest is empty. */
    bool was_saved;
    OverrideMode mode;
    const EditOp *ops; /* That last made or undid it, with the names that things had then. */
    Patches patches;   /* From the parent's text to the revision's. */
    Watch watch;       /* The files, as they were then. */
    Side before, after;
} Outcome;

static void destroy_revision(void *object)
{
    Revision *revision = object;
    patches_release(&revision->outcome->patches);
    watch_release(&revision->outcome->watch);
    arena_release(&revision->outcome->arena);
    arena_release(&revision->arena);
    shared_release(revision->parent);
}

const Revision *revision_create(const Revision *parent, const EditOp *changes, size_t count)
{
    Revision *revision = shared_create(sizeof *revision, 0, destroy_revision);
    Arena *arena = &revision->arena;
    EditOp *copies = ARENA_NEW(arena, EditOp, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = edit_op_copy(arena, &changes[i]);
    }
    revision->parent = shared_retain(parent);
    revision->depth = parent ? parent->depth + 1 : 0;
    revision->ops = copies;
    revision->op_count = count;
    revision->outcome = ARENA_NEW(arena, Outcome, 1);
    return revision;
}

Route route_between(const Revision *from, const Revision *to)
{
    Route route = {0};
    Route way_down = {0}; /* Found from its end. */
    while (from != to) {
        assert(from && to); /* They are of one tree. */
        if (from->depth >= to->depth) {
            ARRAY_PUSH(route, (Move){.revision = from, .undoes = true});
            from = from->parent;
        } else {
            ARRAY_PUSH(way_down, (Move){.revision = to});
            to = to->parent;
        }
    }
    for (size_t i = way_down.count; i > 0; i--) {
        ARRAY_PUSH(route, way_down.items[i - 1]);
    }
    free(way_down.items);
    return route;
}

static PatchDirection direction_of(Move move)
{
    return move.undoes ? PATCH_BACKWARD : PATCH_FORWARD;
}

static Side *start_of(Move move)
{
    Outcome *outcome = move.revision->outcome;
    return move.undoes ? &outcome->after : &outcome->before;
}

static Side *end_of(Move move)
{
    Outcome *outcome = move.revision->outcome;
    return move.undoes ? &outcome->before : &outcome->after;
}

static void accept_what_was_found(const Revision *revision, Side *side)
{
    const size_t count = revision->op_count;
    side->accepted_contexts = ARENA_NEW(&revision->outcome->arena, const char *, count);
    for (size_t i = 0; i < count; i++) {
        side->accepted_contexts[i] = side->found[i].context;
    }
}

/* The operations that make the move on the drafts, where things may have been renamed since. */
static const EditOp *operations_for(Move move, const char *path, const Drafts *drafts)
{
    const Revision *revision = move.revision;
    Outcome *outcome = revision->outcome;
    if (!outcome->is_known) {
        assert(!move.undoes); /* Only what was saved is ever undone in the files. */
        return revision->ops;
    }
    const DocumentDesc desc = drafts_describe(drafts, path);
    Diagnostics ignored = {0}; /* The edit meets the same errors. */
    Document document;
    const bool has_tree = document_init_merged(&document, &desc, &ignored);
    Lookup lookup = {.document = &document};
    /* A later one's PATH is of the scene as the earlier ones leave it, and they may rename. */
    const size_t from_start = edit_count_run(revision->ops, revision->op_count);
    EditOp *ops = ARENA_NEW(&outcome->arena, EditOp, revision->op_count);
    for (size_t i = 0; i < revision->op_count; i++) {
        ops[i] = revision->ops[i];
        ops[i].path = outcome->ops[i].path;
        if (has_tree && i < from_start) {
            const Trail trail = start_of(move)->found[i].trail;
            ops[i].path = trail_follow(&outcome->arena, &lookup, ops[i].path, trail);
        }
        if (move.undoes) {
            ops[i].value = outcome->before.found[i].value;
        }
    }
    lookup_release(&lookup);
    document_release(&document);
    diagnostics_release(&ignored);
    return ops;
}

/* `edit` has just made the move, and turned `earlier` into `later`. */
static void record_outcome(Move move, const EditDesc *edit, const Drafts *earlier,
                           const Drafts *later)
{
    Outcome *outcome = move.revision->outcome;
    patches_release(&outcome->patches);
    outcome->patches = patches_between(earlier, later, direction_of(move));
    watch_release(&outcome->watch);
    watch_merge(&outcome->watch, &later->watch);

    start_of(move)->found = edit->log->before;
    end_of(move)->found = edit->log->after;
    if (!outcome->is_known) {
        /* The first time, the start is what the user was looking at. */
        accept_what_was_found(move.revision, start_of(move));
    }
    accept_what_was_found(move.revision, end_of(move));
    outcome->ops = edit->ops;
    outcome->mode = edit->mode;
    outcome->is_known = true;
}

static bool has_index(const char *path)
{
    Arena arena = {0};
    Address address;
    Error ignored;
    const bool is_path = path && address_parse(&arena, path, &address, &ignored);
    bool is_found = false;
    for (size_t i = 0; is_path && i < address.count; i++) {
        is_found = is_found || step_is_index(address.steps[i]);
    }
    arena_release(&arena);
    return is_found;
}

/* An edit elsewhere can make an index mean another item. */
static bool goes_by_index(const EditOp *op)
{
    return has_index(op->path) || (op->kind == EDIT_MOVE && has_index(op->value));
}

/* A value is shown as a conflict at the save, but the wrong item must never be moved or deleted. */
static bool check_items_are_the_same(const Revision *revision, const EditDesc *edit,
                                     Diagnostics *diagnostics)
{
    const Outcome *outcome = revision->outcome;
    for (size_t i = 0; outcome->is_known && i < revision->op_count; i++) {
        const EditOp *op = &revision->ops[i];
        if (op->kind != EDIT_SET && goes_by_index(op) &&
            strcmp(edit->log->before[i].context, outcome->before.accepted_contexts[i]) != 0) {
            diagnostics_add(diagnostics, CODE_EDIT_REFUSED, (Place){.file = edit->path},
                            "%s has no name, and an edit elsewhere has changed or moved it; undo "
                            "your change to it, or revert",
                            op->path);
            return false;
        }
    }
    return true;
}

/* Makes the move as an edit, on whatever the files say now. */
static bool make_by_editing(Move move, const char *path, OverrideMode mode, Drafts *drafts,
                            Diagnostics *diagnostics)
{
    const Revision *revision = move.revision;
    Outcome *outcome = revision->outcome;
    const EditLog log = {
        .arena = &outcome->arena,
        .before = ARENA_NEW(&outcome->arena, Snapshot, revision->op_count),
        .after = ARENA_NEW(&outcome->arena, Snapshot, revision->op_count),
    };
    const EditDesc edit = {
        .path = path,
        .ops = operations_for(move, path, drafts),
        .op_count = revision->op_count,
        .mode = outcome->was_saved ? outcome->mode : mode,
        .log = &log,
    };
    Drafts earlier = drafts_copy(drafts);
    const bool ok = edit_apply(drafts, &edit, diagnostics) &&
                    check_items_are_the_same(revision, &edit, diagnostics);
    if (ok) {
        record_outcome(move, &edit, &earlier, drafts);
    }
    drafts_release(&earlier);
    return ok;
}

/* Makes the move by repeating the bytes that it changed before. Returns false if those won't do. */
static bool make_by_patching(Move move, OverrideMode mode, Drafts *drafts)
{
    const Outcome *outcome = move.revision->outcome;
    if (!outcome->was_saved) {
        /* An unsaved change is made again after any edit elsewhere, to see if that touched it. */
        if (!outcome->is_known || outcome->mode != mode || watch_changed(&outcome->watch)) {
            return false;
        }
    }
    return patches_apply(&outcome->patches, direction_of(move), drafts);
}

/* An item that has no name is found again by its lines. Returns false if those won't do. */
static bool make_by_finding_lines(Move move, OverrideMode mode, Drafts *drafts)
{
    const Outcome *outcome = move.revision->outcome;
    bool needs_it = false;
    for (size_t i = 0; i < move.revision->op_count; i++) {
        needs_it = needs_it || goes_by_index(&move.revision->ops[i]);
    }
    const bool is_repeatable = outcome->is_known && (outcome->was_saved || outcome->mode == mode);
    return needs_it && is_repeatable &&
           !patches_apply_where_found(&outcome->patches, direction_of(move), drafts);
}

static bool only_sets_values(const Revision *revision)
{
    for (size_t i = 0; i < revision->op_count; i++) {
        if (revision->ops[i].kind != EDIT_SET) {
            return false;
        }
    }
    return true;
}

static bool undo_lines(const Revision *revision, Drafts *drafts, Diagnostics *diagnostics)
{
    const char *stuck =
        patches_apply_where_found(&revision->outcome->patches, PATCH_BACKWARD, drafts);
    if (stuck) {
        diagnostics_add(diagnostics, CODE_EDIT_REFUSED, (Place){.file = stuck},
                        "the change to %s cannot be undone, since its lines have been edited "
                        "elsewhere; redo it, or revert",
                        revision->ops[0].path);
    }
    return !stuck;
}

bool route_follow(const Route *route, const char *path, OverrideMode mode, Drafts *drafts,
                  Diagnostics *diagnostics)
{
    for (size_t i = 0; i < route->count; i++) {
        const Move move = route->items[i];
        if (make_by_patching(move, mode, drafts) || make_by_finding_lines(move, mode, drafts)) {
            continue;
        }
        const bool is_made = move.undoes && !only_sets_values(move.revision)
                                 ? undo_lines(move.revision, drafts, diagnostics)
                                 : make_by_editing(move, path, mode, drafts, diagnostics);
        if (!is_made) {
            return false;
        }
    }
    return true;
}

static void take_conflicts(Move move, Text *out)
{
    const Revision *revision = move.revision;
    assert(revision->outcome->is_known);
    Side *start = start_of(move);
    for (size_t i = 0; i < revision->op_count; i++) {
        const char *theirs = start->found[i].context;
        if (strcmp(theirs, start->accepted_contexts[i]) == 0) {
            continue;
        }
        const char *yours = end_of(move)->found[i].value;
        text_format(out, "%s: yours is %.*s, and the file now has %.*s. ",
                    revision->outcome->ops[i].path, LONGEST_QUOTED_VALUE, yours,
                    LONGEST_QUOTED_VALUE, theirs);
        start->accepted_contexts[i] = theirs;
    }
}

bool route_take_conflicts(const Route *route, Text *out)
{
    const size_t size_before = out->size;
    for (size_t i = 0; i < route->count; i++) {
        take_conflicts(route->items[i], out);
    }
    return out->size > size_before;
}

void route_note_saved(const Route *route)
{
    for (size_t i = 0; i < route->count; i++) {
        Outcome *outcome = route->items[i].revision->outcome;
        outcome->was_saved = true;
        watch_release(&outcome->watch);
    }
}
