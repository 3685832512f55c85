#include "edit/rewrite.h"

#include "edit/restate.h"
#include "edit/rewriter.h"
#include "scene/merge.h"
#include "scene/values.h"
#include "syntax/json.h"

bool rewriter_may_change(const Rewriter *rewriter, const Site *site, const Layer *layer)
{
    if (!layer || site->is_read_only) {
        return false;
    }
    return rewriter->at_source || layer->node->source == rewriter->opened;
}

Site site_of_child(const Site *parent, const Node *wanted, const Layer *top)
{
    Site child = *parent;
    child.wanted = wanted;
    child.role = role_of_child(parent->role, wanted->key);
    child.top = top;
    return child;
}

/* How many layers, from the top, merging will use once the wanted value has been written. The
 * first of another type cuts off the rest, as does a mesh of another kind. */
static size_t count_merging_layers(const Rewriter *rewriter, const Site *site)
{
    const char *wanted_kind = role_kind_of(site->role, site->wanted);
    bool kind_may_change = true; /* In the first layer that gives one, if that layer may change. */
    size_t down_to_kind = rewriter_may_change(rewriter, site, site->top) ? 1 : 0;
    size_t count = 0;
    for (const Layer *layer = site->top; layer; layer = layer->under) {
        if (layer->node->type != site->wanted->type) {
            break;
        }
        count++;
        const char *kind = wanted_kind ? role_kind_of(site->role, layer->node) : NULL;
        if (!kind) {
            continue;
        }
        const bool changes = kind_may_change && rewriter_may_change(rewriter, site, layer);
        if (!changes && !words_match(kind, wanted_kind)) {
            return down_to_kind;
        }
        kind_may_change = false;
        down_to_kind = count;
    }
    return count;
}

static const Layer *top_layers(Arena *arena, const Layer *top, size_t count)
{
    Layer *copies = ARENA_NEW(arena, Layer, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = (Layer){.node = top->node, .under = i + 1 < count ? &copies[i + 1] : NULL};
        top = top->under;
    }
    return copies;
}

/* Where an object's new keys go: into a file's node, or with none, into JSON for the caller. */
typedef struct NewKeys {
    const Node *object;
    Text json;
} NewKeys;

static void add_key(Rewriter *rewriter, NewKeys *keys, const char *key, const char *json)
{
    if (keys->object) {
        splice_append(&rewriter->splices, keys->object, key, json);
        return;
    }
    text_add(&keys->json, keys->json.size ? ", " : "{ ");
    text_add_json(&keys->json, key);
    text_format(&keys->json, ": %s", json);
}

static void remove_key(Rewriter *rewriter, const Site *object, const Layer *top, NewKeys *keys)
{
    if (top->node->type == NODE_NULL && !role_holds_assignments(object->role)) {
        return;
    }
    const Layer *kept = top; /* The first layer that has to stay. */
    while (rewriter_may_change(rewriter, object, kept)) {
        kept = kept->under;
    }
    if (kept == top) {
        add_key(rewriter, keys, top->node->key, "null");
    } else if (kept && kept->node->type != NODE_NULL) {
        splice_replace(&rewriter->splices, top->node, "null");
    } else {
        for (const Layer *layer = top; layer != kept; layer = layer->under) {
            splice_remove(&rewriter->splices, layer->node);
        }
    }
}

static void remove_unwanted_keys(Rewriter *rewriter, const Site *site, const Children *children,
                                 NewKeys *keys)
{
    bool *is_unwanted = ARENA_NEW(&rewriter->arena, bool, children->list.count);
    for (size_t i = 0; i < children->list.count; i++) {
        is_unwanted[i] = site->compares_all;
    }
    /* A key that was removed and then set again comes twice, and the second counts. */
    for (const Node *member = site->wanted->first; member; member = member->next) {
        const Child *child = children_find_key(children, site->role, member->key);
        if (child) {
            is_unwanted[child->index] = member->removed;
        }
    }
    for (size_t i = 0; i < children->list.count; i++) {
        if (is_unwanted[i]) {
            remove_key(rewriter, site, children->list.items[i]->top, keys);
        }
    }
}

static const char *rewrite_object(Rewriter *rewriter, Site site)
{
    NewKeys keys = {0};
    if (rewriter_may_change(rewriter, &site, site.top)) {
        const bool where_defined = rewriter->at_source && site.wanted->parent;
        keys.object = where_defined ? layer_bottom(site.top) : site.top->node;
        site.home = keys.object->source;
    }
    /* A change of kind cuts off earlier layers, whose keys then have to be said again. */
    site.compares_all |= role_kind_of(site.role, site.wanted) != NULL;

    Children children = children_gather(&rewriter->arena, site.top, site.role);
    for (const Node *member = site.wanted->first; member; member = member->next) {
        if (member->removed) {
            continue;
        }
        const Child *child = children_find_key(&children, site.role, member->key);
        const Site inner = site_of_child(&site, member, child ? child->top : NULL);
        const char *json = rewrite_value(rewriter, inner);
        if (json && !member_is_outranked(member, inner.role)) {
            add_key(rewriter, &keys, member->key, json);
        }
    }
    remove_unwanted_keys(rewriter, &site, &children, &keys);
    children_release(&children);
    if (!keys.json.size) {
        return NULL;
    }
    text_add(&keys.json, " }");
    return arena_take_text(&rewriter->arena, &keys.json);
}

/* A list that does not merge, such as a vector, keeps its layout if it keeps its length. */
static void rewrite_elements(Rewriter *rewriter, const Site *site)
{
    const Node *old = site->top->node->first;
    for (const Node *element = site->wanted->first; element; element = element->next) {
        if (element->removed) {
            splice_remove(&rewriter->splices, old);
        } else {
            const Layer *alone = layer_push(&rewriter->arena, NULL, old);
            rewrite_value(rewriter, site_of_child(site, element, alone));
        }
        old = old->next;
    }
}

/* An object or a list of items that takes the top layer's place merges with the layers under it. */
static void replace_top(Rewriter *rewriter, const Site *site)
{
    const Node *old = site->top->node;
    const bool combines = merge_combines(site->role, site->wanted);
    const Site uncovered = {.wanted = site->wanted,
                            .role = site->role,
                            .top = combines ? site->top->under : NULL,
                            .home = old->source,
                            .compares_all = true,
                            .is_read_only = true};
    const char *json = rewrite_value(rewriter, uncovered);
    if (!json) {
        json = site->wanted->type == NODE_LIST ? "[]" : "{}";
    }
    splice_replace(&rewriter->splices, old, json);
}

static bool says_it_already(Rewriter *rewriter, const Site *site)
{
    if (!site->top) {
        return false;
    }
    const Node *old = site->top->node;
    if (values_reference(old) && !values_reference(site->wanted)) {
        old = lookup_follow(&rewriter->lookup, old);
    } else if (merge_combines(site->role, site->wanted)) {
        return false;
    }
    return old && values_mean_the_same(old, site->wanted, site->role);
}

const char *rewrite_value(Rewriter *rewriter, Site site)
{
    const Node *wanted = site.wanted;
    site.compares_all |= wanted->overridden;
    if ((!site.compares_all && !wanted->edited) || says_it_already(rewriter, &site)) {
        return NULL;
    }
    const bool combines = merge_combines(site.role, wanted);
    const size_t merging = combines ? count_merging_layers(rewriter, &site) : 0;
    if (merging) {
        site.top = top_layers(&rewriter->arena, site.top, merging);
        return wanted->type == NODE_OBJECT ? rewrite_object(rewriter, site)
                                           : rewrite_items(rewriter, site);
    }
    if (!rewriter_may_change(rewriter, &site, site.top)) {
        return restate_value(&rewriter->arena, wanted, site.role, site.home->folder);
    }
    const Node *old = site.top->node;
    if (wanted->type == NODE_LIST && old->type == NODE_LIST && wanted->count == old->count) {
        rewrite_elements(rewriter, &site);
    } else {
        replace_top(rewriter, &site);
    }
    return NULL;
}

static void keep_as_draft(void *context, const Source *source, Text *text)
{
    Drafts *drafts = context;
    const Draft original = {.path = source->name, .text = source->text, .size = source->size};
    drafts_begin(drafts, &original);
    drafts_replace(drafts, source->name, text);
}

bool rewrite_files(const Document *document, OverrideMode mode, Drafts *drafts,
                   Diagnostics *diagnostics)
{
    const size_t errors_before = diagnostics->errors;
    Rewriter rewriter = {.diagnostics = diagnostics,
                         .lookup.document = document,
                         .opened = document->root->source,
                         .at_source = mode == OVERRIDE_AT_SOURCE};
    Site site = {.wanted = document->root,
                 .role = role_of_root(&document->value_roles),
                 .home = rewriter.opened};
    /* Merging used up the files' own trees. They were parsed once, so this cannot fail. */
    Diagnostics ignored = {0};
    for (size_t i = 0; i < document->sources.count; i++) {
        const Node *root = json_build(&rewriter.arena, document->sources.items[i], &ignored);
        site.top = layer_push(&rewriter.arena, site.top, root);
    }
    diagnostics_release(&ignored);

    rewrite_value(&rewriter, site);
    const bool ok = diagnostics->errors == errors_before;
    if (ok) {
        splices_apply(&rewriter.splices, keep_as_draft, drafts);
    }
    splices_release(&rewriter.splices);
    lookup_release(&rewriter.lookup);
    arena_release(&rewriter.arena);
    return ok;
}
