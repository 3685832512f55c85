#include "edit/edit.h"

#include "edit/restate.h"
#include "edit/rewrite.h"
#include "scene/lookup.h"
#include "scene/merge.h"
#include "scene/scene.h"
#include "scene/values.h"

/* Merging uses "include" up, so it is edited in the opened file alone. */
static bool changes_includes(const Override *change)
{
    return path_starts_with_key(change->path, "include");
}

static const char *describe(Arena *arena, const Document *document, const Node *node)
{
    return node ? restate_value(arena, node, role_of_node(&document->value_roles, node), "")
                : "null";
}

static const Node *find_context(Lookup *lookup, const char *path)
{
    Address address;
    Error ignored;
    const Node *node = NULL;
    const size_t count =
        address_parse(&lookup->arena, path, &address, &ignored) ? address.count : 0;
    for (size_t steps = 1; steps <= count; steps++) {
        address.count = steps;
        node = lookup_follow(lookup, lookup_address(lookup, &address));
        const bool is_item = node && node->type == NODE_OBJECT && !node->key;
        if (is_item && !node_item_name(node)) {
            break;
        }
    }
    return node;
}

static void take_sightings(const Document *document, const EditDesc *desc, Sighting *out)
{
    Arena *arena = desc->log->arena;
    Lookup lookup = {.document = document};
    for (size_t i = 0; i < desc->change_count; i++) {
        const char *path = desc->changes[i].path;
        const Node *node = lookup_path(&lookup, path);
        if (desc->mode == OVERRIDE_AT_SOURCE) {
            node = lookup_follow(&lookup, node);
        }
        out[i] = (Sighting){.value = describe(arena, document, node),
                            .context = describe(arena, document, find_context(&lookup, path))};
    }
    lookup_release(&lookup);
}

static bool override_document(Document *document, const EditDesc *desc, Diagnostics *diagnostics)
{
    const size_t errors_before = diagnostics->errors;
    if (desc->log) {
        take_sightings(document, desc, desc->log->before);
    }
    overrides_apply(document, desc->changes, desc->change_count, desc->mode, diagnostics);
    if (desc->log) {
        take_sightings(document, desc, desc->log->after);
    }
    return diagnostics->errors == errors_before;
}

/* The safety net: the new text is read back, and has to mean what was asked for. A named value that
 * is missing is left for the load to report. */
static bool drafts_mean(Document *wanted, const Drafts *drafts, const char *path)
{
    Diagnostics ignored = {0};
    merge_finish(wanted, wanted->root, &ignored);
    bool same = true;
    if (values_substitute(wanted, &ignored) && !ignored.errors) {
        const DocumentDesc desc = drafts_describe(drafts, path);
        Document written;
        same = document_init(&written, &desc, &ignored) && !ignored.errors &&
               values_mean_the_same(wanted->root, written.root, role_of_root(&wanted->value_roles));
        document_release(&written);
    }
    diagnostics_release(&ignored);
    return same;
}

/* Most often the changes make no valid scene, and its errors say why better than we could. */
static void explain_mismatch(const Document *before, const EditDesc *desc, Diagnostics *diagnostics)
{
    Drafts texts = {0};
    for (size_t i = 0; i < before->sources.count; i++) {
        const Source *source = before->sources.items[i];
        drafts_begin(&texts,
                     &(Draft){.path = source->name, .text = source->text, .size = source->size});
    }
    DocumentDesc overridden = drafts_describe(&texts, desc->path);
    overridden.overrides = desc->changes;
    overridden.override_count = desc->change_count;
    Scene scene;
    if (scene_init(&scene, &overridden, NULL, diagnostics)) {
        diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, (Place){.file = desc->path},
                        "the change cannot be written so that the files mean what it says; make "
                        "it in the text");
    }
    scene_release(&scene);
    drafts_release(&texts);
}

static bool apply_run(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics)
{
    const bool is_alone = changes_includes(&desc->changes[0]);
    const size_t errors_before = diagnostics->errors;
    const DocumentDesc current = drafts_describe(drafts, desc->path);
    Document document;
    bool ok = is_alone ? document_init_alone(&document, &current, diagnostics)
                       : document_init_merged(&document, &current, diagnostics);
    watch_merge(&drafts->watch, &document.watch);
    ok = ok && diagnostics->errors == errors_before &&
         override_document(&document, desc, diagnostics);
    ok = ok && rewrite_files(&document, desc->mode, drafts, diagnostics);
    if (ok && !is_alone && !drafts_mean(&document, drafts, desc->path)) {
        explain_mismatch(&document, desc, diagnostics);
        ok = false;
    }
    document_release(&document);
    return ok;
}

bool edit_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics)
{
    size_t done = 0;
    while (done < desc->change_count) {
        EditDesc run = *desc;
        run.changes += done;
        run.change_count = 1;
        EditLog log;
        if (desc->log) {
            log = (EditLog){.arena = desc->log->arena,
                            .before = desc->log->before + done,
                            .after = desc->log->after + done};
            run.log = &log;
        }
        const bool of_includes = changes_includes(&run.changes[0]);
        while (done + run.change_count < desc->change_count &&
               changes_includes(&run.changes[run.change_count]) == of_includes) {
            run.change_count++;
        }
        if (!apply_run(drafts, &run, diagnostics)) {
            return false;
        }
        done += run.change_count;
    }
    return true;
}
