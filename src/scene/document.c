#include "scene/document.h"

#include "scene/includes.h"
#include "scene/merge.h"
#include "scene/override.h"
#include "scene/value_roles.h"
#include "scene/values.h"
#include "syntax/json.h"
#include "syntax/salvage.h"

#include <stdlib.h>

static bool read_and_merge(Document *document, const DocumentDesc *desc, IncludeMode mode,
                           Diagnostics *diagnostics)
{
    *document = (Document){0};
    if (!includes_read(document, desc, mode, diagnostics)) {
        return false;
    }
    Node **roots = ARENA_NEW(&document->arena, Node *, document->sources.count);
    for (size_t i = 0; i < document->sources.count; i++) {
        const Source *source = document->sources.items[i];
        roots[i] = desc->salvages ? json_salvage(&document->arena, source)
                                  : json_build(&document->arena, source, diagnostics);
        if (!roots[i]) {
            return false;
        }
        Node *include = node_member(roots[i], "include");
        if (include && mode == INCLUDES_FOLLOWED) {
            include->removed = true; /* It has done its work. */
        }
    }
    merge_files(document, roots, document->sources.count);
    return true;
}

bool document_init_merged(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    if (!read_and_merge(document, desc, INCLUDES_FOLLOWED, diagnostics)) {
        return false;
    }
    merge_finish(document, document->root, diagnostics);
    return true;
}

bool document_init_alone(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics)
{
    return read_and_merge(document, desc, INCLUDES_IGNORED, diagnostics);
}

static void copy_without_tests(Document *document, const Document *base)
{
    *document = (Document){0};
    watch_merge(&document->watch, &base->watch);
    for (size_t i = 0; i < base->sources.count; i++) {
        ARRAY_PUSH(document->sources, base->sources.items[i]);
    }
    document->root = ARENA_NEW(&document->arena, Node, 1);
    *document->root = (Node){
        .type = NODE_OBJECT,
        .source = base->root->source,
        .start = base->root->start,
        .end = base->root->end,
    };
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
    if (desc->override_count > 0) {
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

const Source *document_opened(const Document *document)
{
    return document->sources.items[document->sources.count - 1];
}

Reader document_reader(Document *document, Diagnostics *diagnostics)
{
    return (Reader){
        .arena = &document->arena,
        .watch = &document->watch,
        .diagnostics = diagnostics,
        .schedule = &document->schedule,
    };
}
