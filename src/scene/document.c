#include "scene/document.h"

#include "scene/address.h"
#include "scene/json.h"
#include "scene/limits.h"
#include "scene/merge.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct Includer {
    Document *document;
    const DocumentDesc *desc;
    Diagnostics *diagnostics;
    Map read; /* File identities. */
    struct {
        uint64_t identity;
        const char *path;
    } stack[MAX_INCLUDE_DEPTH + 1];
} Includer;

static bool read_text(const Includer *includer, const char *path, Text *text, Error *error)
{
    for (size_t i = 0; i < includer->desc->draft_count; i++) {
        const Draft *draft = &includer->desc->drafts[i];
        if (strcmp(draft->path, path) == 0) {
            if (draft->size > (size_t)MAX_SCENE_MIB << 20) {
                return FAIL(error, FAULT_INPUT, "the text is larger than the limit of %d MiB",
                            MAX_SCENE_MIB);
            }
            text_add_bytes(text, draft->text, draft->size);
            return true;
        }
    }
    return file_read(path, MAX_SCENE_MIB, text, error);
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
    if (!list) {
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
    const bool read = read_text(includer, path, &text, &error);
    ARRAY_PUSH(document->texts, text.data);
    if (!read) {
        if (site) {
            node_error(includer->diagnostics, site, "%s", error.message);
        } else {
            diagnostics_add(includer->diagnostics, SEVERITY_ERROR, (Place){.file = path}, "%s",
                            error.message);
        }
        return false;
    }
    Source *source = source_create(&document->arena, path, text.data, text.size);
    source->synthetic = !site && includer->desc->draft_count && includer->desc->drafts[0].synthetic;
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

static bool merge_sources(Document *document, Diagnostics *diagnostics)
{
    Merger merger = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < document->sources.count; i++) {
        Node *root = json_build(&document->arena, document->sources.items[i], diagnostics);
        Node *include = node_member(root, "include");
        if (include) {
            include->removed = true;
        }
        ok = root;
        document->root = ok ? merge_file(&merger, document->root, root) : NULL;
    }
    map_release(&merger.children);
    return ok;
}

bool document_init(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    *document = (Document){0};
    Includer includer = {.document = document, .desc = desc, .diagnostics = diagnostics};
    bool ok = add_file(&includer, desc->path, NULL, 0) && merge_sources(document, diagnostics);
    map_release(&includer.read);
    if (!ok) {
        return false;
    }
    merge_finish(document->root, diagnostics);
    for (size_t i = 0; i < desc->override_count; i++) {
        if (address_override(document, &desc->overrides[i],
                             (uint32_t)(document->sources.count + i + 1), diagnostics)) {
            merge_finish(document->root, diagnostics);
        } else {
            ok = false;
        }
    }
    return ok && (desc->keep_references || values_substitute(document, diagnostics));
}

void document_release(Document *document)
{
    for (size_t i = 0; i < document->texts.count; i++) {
        free(document->texts.items[i]);
    }
    free(document->texts.items);
    free(document->sources.items);
    arena_release(&document->arena);
    watch_release(&document->watch);
    *document = (Document){0};
}
