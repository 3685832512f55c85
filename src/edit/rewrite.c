#include "edit/rewrite.h"

#include "edit/meaning.h"
#include "edit/restate.h"
#include "edit/rewriter.h"
#include "scene/merge.h"
#include "scene/values.h"
#include "syntax/json.h"

#include <assert.h>

bool rewriter_may_change(const Rewriter *rewriter, const Site *site, const Layer *layer)
{
    if (!layer || site->is_read_only) {
        return false;
    }
    return rewriter->mode == OVERRIDE_AT_SOURCE || layer->node->source == rewriter->opened;
}

Site site_of_child(const Site *parent, const Node *wanted, const Layer *top)
{
    Site child = *parent;
    child.wanted = wanted;
    child.role = role_of_child(parent->role, wanted->key);
    child.top = top;
    return child;
}

static size_t count_layers_of_type(const Layer *top, NodeType type)
{
    size_t count = 0;
    for (const Layer *layer = top; layer && layer->node->type == type; layer = layer->under) {
        count++;
    }
    return count;
}

/* Of the top `count` layers, how many remain when an object of another kind cuts off the rest, as a
 * sphere does under a cube. The cut is just below the last layer that will say `wanted_kind`. */
static size_t count_layers_of_kind(const Rewriter *rewriter, const Site *site, size_t count,
                                   const char *wanted_kind)
{
    /* If no layer says it, the top one will, where that may change. */
    size_t above_cut = rewriter_may_change(rewriter, site, site->top) ? 1 : 0;
    bool is_first_with_kind = true;
    const Layer *layer = site->top;
    for (size_t i = 0; i < count; i++, layer = layer->under) {
        const char *kind = role_kind_of(site->role, layer->node);
        if (!kind) {
            continue;
        }
        const bool is_rewritten = is_first_with_kind && rewriter_may_change(rewriter, site, layer);
        if (!is_rewritten && !words_match(kind, wanted_kind)) {
            return above_cut;
        }
        is_first_with_kind = false;
        above_cut = i + 1;
    }
    return count;
}

/* How many layers, from the top, merging will combine once the wanted value has been written. */
static size_t count_merging_layers(const Rewriter *rewriter, const Site *site)
{
    if (!merge_combines(site->role, site->wanted)) {
        return 0;
    }
    const size_t count = count_layers_of_type(site->top, site->wanted->type);
    const char *kind = role_kind_of(site->role, site->wanted);
    return kind ? count_layers_of_kind(rewriter, site, count, kind) : count;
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

static const Node *skip_elements(const Node *element, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        element = element->next;
    }
    return element;
}

/* Whether two lists end alike, from these elements on. */
static bool rests_mean_the_same(const Node *a, const Node *b, Role role)
{
    for (; a && b; a = a->next, b = b->next) {
        if (a->removed || b->removed || !values_mean_the_same(a, b, role)) {
            return false;
        }
    }
    return true;
}

/* A list that only gains or loses elements in one place, as a track does a key, keeps the text of
 * the others. Returns false, and changes nothing, if it differs in any other way. */
static bool rewrite_run_of_elements(Rewriter *rewriter, const Site *site)
{
    const Node *list = site->top->node;
    const Role role = role_of_child(site->role, NULL);
    const Node *previous = NULL;
    const Node *old = list->first;
    const Node *wanted = site->wanted->first;
    while (old && wanted && !wanted->removed && values_mean_the_same(old, wanted, role)) {
        previous = old;
        old = old->next;
        wanted = wanted->next;
    }
    const uint32_t gained = site->wanted->count - MIN(site->wanted->count, list->count);
    const uint32_t lost = list->count - MIN(site->wanted->count, list->count);
    if (!rests_mean_the_same(skip_elements(old, lost), skip_elements(wanted, gained), role)) {
        return false;
    }
    for (uint32_t i = 0; i < lost; i++, old = old->next) {
        splice_remove(&rewriter->splices, old);
    }
    for (uint32_t i = 0; i < gained; i++, wanted = wanted->next) {
        const char *json = restate_value(&rewriter->arena, wanted, role, list->source->folder);
        splice_insert(&rewriter->splices, list, previous, NULL, json);
    }
    return true;
}

/* An object or a list of items that takes the top layer's place merges with the layers under it, so
 * it says only how it differs from them. */
static void replace_top(Rewriter *rewriter, const Site *site)
{
    const Node *old = site->top->node;
    const bool combines = merge_combines(site->role, site->wanted);
    const Site uncovered = {
        .wanted = site->wanted,
        .role = site->role,
        .top = combines ? site->top->under : NULL,
        .home = old->source,
        .compares_all = true,
        .is_read_only = true,
    };
    const char *json = rewrite_value(rewriter, uncovered);
    if (!json) {
        json = site->wanted->type == NODE_LIST ? "[]" : "{}";
    }
    splice_replace(&rewriter->splices, old, json);
}

static bool files_say_it_already(Rewriter *rewriter, const Site *site)
{
    if (!site->top) {
        return false;
    }
    const Node *old = site->top->node;
    if (values_reference(old) && !values_reference(site->wanted)) {
        const Node *named = lookup_follow(&rewriter->lookup, old);
        return named && values_mean_the_same(named, site->wanted, site->role);
    }
    if (merge_combines(site->role, site->wanted)) {
        return false; /* The top layer is only a part of it, so its children are asked. */
    }
    return values_mean_the_same(old, site->wanted, site->role);
}

const char *rewrite_value(Rewriter *rewriter, Site site)
{
    const Node *wanted = site.wanted;
    if (wanted->overridden) {
        site.compares_all = true;
    }
    const bool may_differ = site.compares_all || wanted->edited;
    if (!may_differ || files_say_it_already(rewriter, &site)) {
        return NULL;
    }

    const size_t merging_count = count_merging_layers(rewriter, &site);
    if (merging_count > 0) {
        site.top = layers_take(&rewriter->arena, site.top, merging_count);
        return wanted->type == NODE_OBJECT ? rewrite_object(rewriter, site)
                                           : rewrite_items(rewriter, site);
    }
    if (!rewriter_may_change(rewriter, &site, site.top)) {
        return restate_value(&rewriter->arena, wanted, site.role, site.home->folder);
    }
    const Node *old = site.top->node;
    const bool are_lists = wanted->type == NODE_LIST && old->type == NODE_LIST;
    if (are_lists && wanted->count == old->count) {
        rewrite_elements(rewriter, &site);
    } else if (!are_lists || MIN(wanted->count, old->count) == 0 ||
               !rewrite_run_of_elements(rewriter, &site)) {
        replace_top(rewriter, &site);
    }
    return NULL;
}

/* Merging used up the files' own trees, so they are built again. */
static const Layer *parse_layers(Arena *arena, const Document *document)
{
    const Layer *top = NULL;
    Diagnostics ignored = {0};
    for (size_t i = 0; i < document->sources.count; i++) {
        const Node *root = json_build(arena, document->sources.items[i], &ignored);
        assert(root); /* The same text has been parsed before. */
        top = layer_push(arena, top, root);
    }
    diagnostics_release(&ignored);
    return top;
}

bool rewrite_files(const Document *document, OverrideMode mode, Drafts *drafts,
                   Diagnostics *diagnostics)
{
    const size_t errors_before = diagnostics->errors;
    Rewriter rewriter = {
        .lookup = {.document = document},
        .opened = document->root->source,
        .mode = mode,
        .diagnostics = diagnostics,
    };
    const Site root = {
        .wanted = document->root,
        .role = role_of_root(&document->value_roles),
        .top = parse_layers(&rewriter.arena, document),
        .home = rewriter.opened,
    };
    rewrite_value(&rewriter, root); /* The opened file has a root, so nothing is left to add. */

    const bool ok = diagnostics->errors == errors_before;
    if (ok) {
        drafts_splice(drafts, &rewriter.splices);
    }
    splices_release(&rewriter.splices);
    lookup_release(&rewriter.lookup);
    arena_release(&rewriter.arena);
    return ok;
}
