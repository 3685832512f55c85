#include "scene/document.h"

#include "format/limits.h"
#include "scene/merge.h"
#include "scene/override.h"
#include "scene/value_roles.h"
#include "scene/values.h"
#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

typedef struct Includer {
    Document *document;
    Diagnostics *diagnostics;
    bool follows_includes;
    Map drafts; /* By path. */
    Map read;   /* File identities. */
    struct {
        uint64_t identity;
        const char *path;
    } stack[MAX_INCLUDE_DEPTH + 1];
} Includer;

static bool read_text(const Draft *draft, const char *path, Text *text, Error *error)
{
    if (!draft) {
        return file_read(path, MAX_SCENE_MIB, text, error);
    }
    if (draft->size > (size_t)MAX_SCENE_MIB << 20) {
        return FAIL(error, FAULT_INPUT, "the text is larger than the limit of %d MiB",
                    MAX_SCENE_MIB);
    }
    text_add_bytes(text, draft->text, draft->size);
    return true;
}

static bool report_cycle(const Includer *includer, uint64_t identity, int depth, const Node *site)
{
    for (int first = 0; first < depth; first++) {
        if (includer->stack[first].identity == identity) {
            Text cycle = {0};
            for (int i = first; i < depth; i++) {
                text_format(&cycle, "%s -> ", includer->stack[i].path);
            }
            node_error(includer->diagnostics, site, "includes form a cycle: %s%s", cycle.data,
                       includer->stack[first].path);
            text_release(&cycle);
            return true;
        }
    }
    return false;
}

/* A later version may mean anything by the rest of the file, so nothing more is said about it. */
static bool is_readable_scene(const Node *root, Diagnostics *diagnostics)
{
    const Node *version = node_member(root, "version");
    double number = 1;
    if (root->type != NODE_OBJECT) {
        node_expected(diagnostics, root, "a scene, which is an object");
    } else if (version && node_number(version, &number) && number > 1) {
        node_error(
            diagnostics, version,
            "this file is format version %s, and this Diorama reads version 1; use a newer Diorama",
            number_text((float)number).digits);
    }
    return root->type == NODE_OBJECT && number <= 1;
}

static bool add_file(Includer *includer, const char *path, const Node *site, int depth);

static bool add_includes(Includer *includer, const Node *list, int depth)
{
    if (!list || !includer->follows_includes) {
        return true;
    }
    if (list->type != NODE_LIST && list->type != NODE_NULL) {
        node_expected(includer->diagnostics, list, "a list of scene files");
        return false;
    }
    bool ok = true;
    for (const Node *item = node_first(list); item && includer->document->value_count <= MAX_VALUES;
         item = item->next) {
        if (item->type == NODE_STRING) {
            ok &= add_file(
                includer, path_join(&includer->document->arena, item->source->folder, item->string),
                item, depth);
        } else {
            node_expected(includer->diagnostics, item, "the path of a scene file");
            ok = false;
        }
    }
    return ok;
}

static bool add_file(Includer *includer, const char *path, const Node *site, int depth)
{
    Document *document = includer->document;
    const FileInfo info = watch_add(&document->watch, path);
    const uint64_t identity = info.kind == FILE_MISSING ? hash_string(0, path) : info.identity;
    if (report_cycle(includer, identity, depth, site)) {
        return false;
    }
    if (map_get(&includer->read, identity)) {
        return true;
    }
    if (depth > MAX_INCLUDE_DEPTH) {
        node_error(includer->diagnostics, site, "includes are deeper than the limit of %d",
                   MAX_INCLUDE_DEPTH);
        return false;
    }
    map_put(&includer->read, identity, path);
    includer->stack[depth].identity = identity;
    includer->stack[depth].path = path;

    Text text = {0};
    Error error;
    const Draft *draft = map_get(&includer->drafts, hash_string(0, path));
    const bool read = read_text(draft, path, &text, &error);
    ARRAY_PUSH(document->texts, text.data);
    if (!read) {
        if (site) {
            node_error(includer->diagnostics, site, "%s", error.message);
        } else {
            diagnostics_add(includer->diagnostics, DIAGNOSTIC_ERROR, (Place){.file = path}, "%s",
                            error.message);
        }
        return false;
    }
    Source *source = source_create(&document->arena, path, text.data, text.size);
    source->synthetic = draft && draft->synthetic;
    source->includer = site ? site->source : NULL;
    source->included_at = site ? site->start : 0;
    const Node *root =
        json_outline(&document->arena, source, &document->value_count, includer->diagnostics);
    if (!root || !is_readable_scene(root, includer->diagnostics) ||
        !add_includes(includer, node_member(root, "include"), depth + 1)) {
        return false;
    }
    ARRAY_PUSH(document->sources, source);
    source->order = (uint32_t)document->sources.count;
    return true;
}

static bool read_and_merge(Includer *includer, const DocumentDesc *desc)
{
    Document *document = includer->document;
    *document = (Document){0};
    for (size_t i = 0; i < desc->draft_count; i++) {
        map_put(&includer->drafts, hash_string(0, desc->drafts[i].path), &desc->drafts[i]);
    }
    bool ok = add_file(includer, desc->path, NULL, 0);
    map_release(&includer->drafts);
    map_release(&includer->read);

    Node **roots = ARENA_NEW(&document->arena, Node *, document->sources.count);
    for (size_t i = 0; ok && i < document->sources.count; i++) {
        roots[i] = json_build(&document->arena, document->sources.items[i], includer->diagnostics);
        ok = roots[i] != NULL;
        Node *include = node_member(roots[i], "include");
        if (include && includer->follows_includes) {
            include->removed = true;
        }
    }
    if (ok) {
        merge_files(document, roots, document->sources.count);
    }
    return ok;
}

bool document_init_merged(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    Includer includer = {
        .document = document, .diagnostics = diagnostics, .follows_includes = true};
    if (!read_and_merge(&includer, desc)) {
        return false;
    }
    merge_finish(document, document->root, diagnostics);
    return true;
}

bool document_init_alone(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    Includer includer = {.document = document, .diagnostics = diagnostics};
    return read_and_merge(&includer, desc);
}

static void copy_without_tests(Document *document, const Document *base)
{
    *document = (Document){0};
    watch_merge(&document->watch, &base->watch);
    for (size_t i = 0; i < base->sources.count; i++) {
        ARRAY_PUSH(document->sources, base->sources.items[i]);
    }
    document->root = ARENA_NEW(&document->arena, Node, 1);
    *document->root = (Node){.type = NODE_OBJECT,
                             .source = base->root->source,
                             .start = base->root->start,
                             .end = base->root->end};
    const Node *tests = node_member(base->root, "tests");
    for (const Node *member = base->root->first; member; member = member->next) {
        if (member != tests) {
            node_append_copy(&document->arena, document->root, member);
        }
    }
    value_roles_find(document, NULL, NULL);
}

bool document_init(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    if (desc->base) {
        copy_without_tests(document, desc->base);
    } else if (!document_init_merged(document, desc, diagnostics)) {
        return false;
    }
    if (!overrides_apply(document, desc->overrides, desc->override_count, OVERRIDE_HERE,
                         diagnostics)) {
        return false;
    }
    if (desc->override_count) {
        merge_finish(document, document->root, diagnostics);
    }
    return values_substitute(document, diagnostics);
}

void document_release(Document *document)
{
    for (size_t i = 0; i < document->texts.count; i++) {
        free(document->texts.items[i]);
    }
    free(document->texts.items);
    free(document->sources.items);
    map_release(&document->value_roles);
    arena_release(&document->arena);
    watch_release(&document->watch);
    *document = (Document){0};
}

Reader document_reader(Document *document, Diagnostics *diagnostics)
{
    return (Reader){
        .arena = &document->arena, .watch = &document->watch, .diagnostics = diagnostics};
}
