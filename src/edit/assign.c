/* An assignment has four steps:
 *
 *   1. Read the files, or their drafts, and merge them into one document.
 *   2. Apply the changes to that document, as --set would (scene/override.c).
 *   3. Splice the files' text until it says what the document says (edit/rewrite.c).
 *   4. Read the new text back, and check that it does.
 */
#include "edit/assign.h"

#include "edit/meaning.h"
#include "edit/restate.h"
#include "edit/rewrite.h"
#include "scene/lookup.h"
#include "scene/merge.h"
#include "scene/scene.h"
#include "scene/values.h"

/* As a change would give it: its paths start at the working folder. */
static const char *node_as_json(Arena *arena, const Document *document, const Node *node)
{
    if (!node) {
        return "null";
    }
    return restate_value(arena, node, role_of_node(&document->value_roles, node), "");
}

static bool is_unnamed_item(const Node *node)
{
    return node_is(node, NODE_OBJECT) && !node->key && !node_item_name(node);
}

/* The first unnamed item on the way to the PATH, or else what is at its end. */
static const Node *find_context(Lookup *lookup, const char *path)
{
    Address whole;
    Error ignored; /* Applying the change reports it. */
    if (!address_parse(&lookup->arena, path, &whole, &ignored)) {
        return NULL;
    }
    const Node *node = NULL;
    Address prefix = whole;
    for (prefix.count = 1; prefix.count <= whole.count; prefix.count++) {
        node = lookup_follow(lookup, lookup_address(lookup, &prefix));
        if (is_unnamed_item(node)) {
            break;
        }
    }
    return node;
}

bool assign_goes_by_index(Lookup *lookup, const char *path)
{
    return is_unnamed_item(find_context(lookup, path));
}

Snapshot assign_snapshot(Arena *arena, Lookup *lookup, const char *path, OverrideMode mode)
{
    const Node *value = lookup_path(lookup, path);
    if (mode == OVERRIDE_AT_SOURCE) {
        value = lookup_follow(lookup, value);
    }
    return (Snapshot){
        .value = node_as_json(arena, lookup->document, value),
        .context = node_as_json(arena, lookup->document, find_context(lookup, path)),
        .trail = trail_record(arena, lookup, path),
    };
}

static void take_snapshots(const Document *document, const AssignDesc *desc, Snapshot *out)
{
    Lookup lookup = {.document = document};
    for (size_t i = 0; i < desc->change_count; i++) {
        out[i] = assign_snapshot(desc->log->arena, &lookup, desc->changes[i].path, desc->mode);
    }
    lookup_release(&lookup);
}

/* Steps 2 and 3. */
static bool change_and_rewrite(Document *document, const AssignDesc *desc, Drafts *drafts,
                               Diagnostics *diagnostics)
{
    const size_t errors_before = diagnostics->errors;
    if (desc->log) {
        take_snapshots(document, desc, desc->log->before);
    }
    overrides_apply(document, desc->changes, desc->change_count, desc->mode, diagnostics);
    if (desc->log) {
        take_snapshots(document, desc, desc->log->after);
    }
    if (diagnostics->errors > errors_before) {
        return false;
    }
    return rewrite_files(document, desc->mode, drafts, diagnostics);
}

/* Puts the named values in place, as a load would. Returns whether that went without an error. */
static bool finish_document(Document *document)
{
    Diagnostics diagnostics = {0};
    merge_finish(document, document->root, &diagnostics);
    const bool ok = values_substitute(document, &diagnostics) && diagnostics.errors == 0;
    diagnostics_release(&diagnostics);
    return ok;
}

/* Step 4. */
static bool drafts_mean(const Document *wanted, const Drafts *drafts, const char *path)
{
    const DocumentDesc desc = drafts_describe(drafts, path);
    Diagnostics diagnostics = {0};
    Document written;
    const bool is_read = document_init(&written, &desc, &diagnostics) && diagnostics.errors == 0;
    const Role role = role_of_root(&wanted->value_roles);
    const bool is_same = is_read && values_mean_the_same(wanted->root, written.root, role);
    document_release(&written);
    diagnostics_release(&diagnostics);
    return is_same;
}

/* Most often the changes make no valid scene, and its errors say why better than we could. So the
 * text that the document was read from is loaded, with the changes as overrides. */
static void explain_mismatch(const Document *document, const AssignDesc *desc,
                             Diagnostics *diagnostics)
{
    Drafts unedited = {0};
    for (size_t i = 0; i < document->sources.count; i++) {
        drafts_begin_from_source(&unedited, document->sources.items[i]);
    }
    DocumentDesc overridden = drafts_describe(&unedited, desc->path);
    overridden.overrides = desc->changes;
    overridden.override_count = desc->change_count;
    Scene scene;
    if (scene_init(&scene, &overridden, NULL, diagnostics)) {
        diagnostics_add(diagnostics, CODE_EDIT_REFUSED, (Place){.file = desc->path},
                        "the change cannot be written so that the files mean what it says; make "
                        "it in the text");
    }
    scene_release(&scene);
    drafts_release(&unedited);
}

static bool verify(Document *wanted, const AssignDesc *desc, const Drafts *drafts,
                   Diagnostics *diagnostics)
{
    if (!finish_document(wanted)) {
        return true; /* A named value is missing, say. A load of the drafts reports that. */
    }
    if (drafts_mean(wanted, drafts, desc->path)) {
        return true;
    }
    explain_mismatch(wanted, desc, diagnostics);
    return false;
}

/* Merging uses "include" up, so it is edited in the opened file alone, and cannot be verified. */
static bool changes_includes(const Override *change)
{
    return path_starts_with_key(change->path, "include");
}

/* Either all of its changes are to "include", or none is. */
static bool apply_group(Drafts *drafts, const AssignDesc *group, Diagnostics *diagnostics)
{
    const bool is_of_includes = changes_includes(&group->changes[0]);
    const size_t errors_before = diagnostics->errors;
    const DocumentDesc current = drafts_describe(drafts, group->path);
    Document document;
    const bool has_tree = is_of_includes ? document_init_alone(&document, &current, diagnostics)
                                         : document_init_merged(&document, &current, diagnostics);
    watch_merge(&drafts->watch, &document.watch);

    bool ok = has_tree && diagnostics->errors == errors_before;
    if (ok) {
        ok = change_and_rewrite(&document, group, drafts, diagnostics);
    }
    if (ok && !is_of_includes) {
        ok = verify(&document, group, drafts, diagnostics);
    }
    document_release(&document);
    return ok;
}

/* How many changes, from `first` on, can be made together. */
static size_t count_group(const AssignDesc *desc, size_t first)
{
    const bool is_of_includes = changes_includes(&desc->changes[first]);
    size_t end = first + 1;
    while (end < desc->change_count && changes_includes(&desc->changes[end]) == is_of_includes) {
        end++;
    }
    return end - first;
}

bool assign_apply(Drafts *drafts, const AssignDesc *desc, Diagnostics *diagnostics)
{
    size_t first = 0;
    while (first < desc->change_count) {
        AssignDesc group = {
            .path = desc->path,
            .changes = desc->changes + first,
            .change_count = count_group(desc, first),
            .mode = desc->mode,
        };
        EditLog group_log;
        if (desc->log) {
            group_log = edit_log_from(desc->log, first);
            group.log = &group_log;
        }
        if (!apply_group(drafts, &group, diagnostics)) {
            return false;
        }
        first += group.change_count;
    }
    return true;
}
