/* Rename: what "diorama rename --at-source" does, in all the scenes that share the name. */
#include "edit/edit.h"
#include "lsp/answers.h"
#include "lsp/circle.h"
#include "lsp/symbols.h"
#include "scene/values.h"
#include "syntax/json.h"

static const Node *find_target(const Query *query, Caret *caret, Error *error)
{
    *caret = caret_at(query->reading->root, query->offset);
    const Node *target = symbol_at(query->reading, caret);
    if (!target) {
        error_fill(
            error, FAULT_INPUT,
            "only a value, a material, a mesh, a camera, a light, an entity or a test can be "
            "renamed");
    }
    return target;
}

bool answer_prepare_rename(const Query *query, JsonWriter *json, Error *error)
{
    Caret caret;
    const Node *target = find_target(query, &caret, error);
    if (!target) {
        return false;
    }
    json_begin_object(json, "result", JSON_INLINE);
    write_range(json, "range", &(Locator){.source = query->reading->source}, caret.token);
    json_write_string(json, "placeholder", node_name(target));
    json_end_object(json);
    return true;
}

/* `source` may say "remove", or null, of the thing. */
static void rename_removal(Splices *splices, const Document *document, const Source *source,
                           const EditOp *op)
{
    const Document alone = {.root = json_try_source(&splices->arena, source),
                            .value_roles = document->value_roles};
    Lookup lookup = {.document = &alone};
    const Node *written = alone.root ? lookup_path(&lookup, op->path) : NULL;
    lookup_release(&lookup);
    if (written && written->key) {
        splice_replace_key(splices, written, op->value);
    } else if (written) {
        splice_replace(splices, node_member(written, "name"),
                       values_quote(&splices->arena, op->value));
    }
}

/* A scene that takes the thing out has no reference to it, so it is enough to rename it wherever it
 * is written. Returns false, and changes nothing, for any other scene. */
static bool rename_where_removed(const char *path, const EditOp *op, Drafts *drafts)
{
    const DocumentDesc desc = drafts_describe(drafts, path);
    Diagnostics ignored = {0};
    Document document;
    Lookup lookup = {.document = &document};
    const bool is_removed =
        document_init_merged(&document, &desc, &ignored) && !lookup_path(&lookup, op->path);
    if (is_removed) {
        Splices splices = {0};
        for (size_t i = 0; i < document.sources.count; i++) {
            rename_removal(&splices, &document, document.sources.items[i], op);
        }
        drafts_splice(drafts, &splices);
        splices_release(&splices);
    }
    lookup_release(&lookup);
    document_release(&document);
    diagnostics_release(&ignored);
    return is_removed;
}

/* The result has to be a sound scene, as it does for a save. */
static bool rename_in_scene(const char *path, const EditOp *op, Drafts *drafts,
                            Diagnostics *warnings, Error *error)
{
    const EditDesc edit = {.path = path, .ops = op, .op_count = 1, .mode = OVERRIDE_AT_SOURCE};
    Diagnostics diagnostics = {0};
    bool is_edited = edit_apply(drafts, &edit, &diagnostics);
    if (is_edited) {
        diagnostics_merge(warnings, &diagnostics);
    } else if (rename_where_removed(path, op, drafts)) {
        diagnostics_release(&diagnostics);
        is_edited = true;
    }
    if (is_edited) {
        const DocumentDesc desc = drafts_describe(drafts, path);
        Scene scene;
        scene_init_unexpanded(&scene, &desc, &diagnostics);
        scene_release(&scene);
    }
    const Diagnostic *first = diagnostics_first_error(&diagnostics);
    const bool ok = first == NULL;
    if (first) {
        error_fill(error, FAULT_INPUT, "nothing was renamed, because of %s: %s", path_name(path),
                   first->message);
    }
    diagnostics_release(&diagnostics);
    return ok;
}

/* Adds one file of a scene's drafts to those of all the scenes. */
static bool gather(Drafts *all, const Drafts *own, size_t index, Error *error)
{
    Draft original = drafts_original(own, index);
    original.path = path_tidy(&all->arena, original.path);
    const Text *edited = &own->texts.items[index].edited;
    const Draft *earlier = drafts_find(all, original.path);
    if (earlier) {
        return strcmp(earlier->text, edited->data) == 0 ||
               FAIL(error, FAULT_INPUT,
                    "nothing was renamed, because two scenes would need different names in %s",
                    path_name(original.path));
    }
    Text copy = {0};
    text_add_bytes(&copy, edited->data, edited->size);
    drafts_begin(all, &original);
    drafts_replace(all, original.path, &copy);
    return true;
}

static bool rename_in_circle(Circle *circle, const EditOp *op, Drafts *all, Diagnostics *warnings,
                             Error *error)
{
    bool ok = !circle->usage.is_partial ||
              FAIL(error, FAULT_INPUT,
                   "nothing was renamed, because the workspace holds more than the limit of 50,000 "
                   "files, so a scene that shares the name could be missed");
    for (size_t i = 0; ok && i < circle->scenes.count; i++) {
        Drafts own = {.buffers = all->buffers};
        ok = rename_in_scene(circle->scenes.items[i], op, &own, warnings, error);
        for (size_t file = 0; ok && file < own.files.count; file++) {
            if (drafts_differ(&own, file)) {
                ok = gather(all, &own, file, error);
                circle_add_users(circle, own.files.items[file].path);
            }
        }
        drafts_release(&own);
    }
    return ok;
}

bool answer_rename(const Query *query, JsonWriter *json, Error *error)
{
    const Node *name = node_named(query->params, "newName");
    if (!node_is(name, NODE_STRING)) {
        return FAIL(error, FAULT_USAGE, "a rename needs a newName");
    }
    Caret caret;
    const Node *target = find_target(query, &caret, error);
    if (!target) {
        return false;
    }
    Text path = {0};
    node_add_path(&path, target);
    const EditOp op = {.kind = EDIT_RENAME,
                       .path = arena_take_text(query->arena, &path),
                       .value = name->string,
                       .label = "rename"};
    Circle circle;
    circle_init(&circle, query->workspace, query->reading->scene_path);
    Drafts all = {.buffers = query->workspace->buffers};
    Diagnostics warnings = {0};
    const bool ok = rename_in_circle(&circle, &op, &all, &warnings, error);
    for (size_t i = 0; ok && i < warnings.list.count; i++) {
        client_show(query->client, DIAGNOSTIC_WARNING, warnings.list.items[i]->message);
    }
    diagnostics_release(&warnings);
    if (ok) {
        write_drafts(json, "result", &all, query->edit_form);
    }
    drafts_release(&all);
    circle_release(&circle);
    return ok;
}
