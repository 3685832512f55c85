/* Rewrites an object, whose keys merge with those of earlier files. A key of an included file is
 * changed by giving it again, and taken out by giving it as null. */
#include "edit/meaning.h"
#include "edit/rewriter.h"

typedef struct ObjectRewrite {
    Rewriter *rewriter;
    Site site;
    Children children;
    const Node *own; /* The file's object that gains the new keys; null if none may change. */
    Text new_object; /* With no `own`, the new keys as an object that is still open. */
} ObjectRewrite;

/* An entity's children come last, so that its own keys stay together. Returns the member that a new
 * key follows in that case, or else null. */
static const Node *member_before_children(const ObjectRewrite *object)
{
    const Node *own = object->own;
    const bool ends_with_children =
        own->parent && own->count > 1 &&
        role_holds_items(role_of_child(object->site.role, own->last->key));
    if (!ends_with_children) {
        return NULL;
    }
    const Node *member = node_item(own, own->count - 2);
    const Node *wanted = object->site.wanted;
    const bool both_stay = node_member(wanted, member->key) && node_member(wanted, own->last->key);
    return both_stay ? member : NULL;
}

static void add_key(ObjectRewrite *object, const char *key, const char *json)
{
    if (object->own) {
        Splices *splices = &object->rewriter->splices;
        const Node *previous = member_before_children(object);
        if (previous) {
            splice_insert(splices, object->own, previous, key, json);
        } else {
            splice_append(splices, object->own, key, json);
        }
        return;
    }
    Text *out = &object->new_object;
    text_add(out, out->size ? ", " : "{ ");
    text_add_json(out, key);
    text_format(out, ": %s", json);
}

static void rewrite_member(ObjectRewrite *object, const Node *member)
{
    const Child *child = children_find_key(&object->children, member->key);
    const Site site = site_of_child(&object->site, member, child ? child->top : NULL);
    const char *json = rewrite_value(object->rewriter, site);
    if (!json || member_is_outranked(member, site.role)) {
        return;
    }
    const bool is_included_section = child && object->own && !object->own->parent;
    if (is_included_section) {
        splice_append_override(&object->rewriter->splices, object->own, member->key, json);
    } else {
        add_key(object, member->key, json);
    }
}

/* `top` is the key's. */
static void remove_key(ObjectRewrite *object, const Layer *top)
{
    Splices *splices = &object->rewriter->splices;
    if (top->node->type == NODE_NULL && !role_holds_assignments(object->site.role)) {
        return; /* The files take it out already. */
    }
    const Layer *fixed = top; /* The first layer that has to stay; null if all may go. */
    while (rewriter_may_change(object->rewriter, &object->site, fixed)) {
        fixed = fixed->under;
    }
    if (fixed == top) {
        add_key(object, top->node->key, "null");
    } else if (fixed && fixed->node->type != NODE_NULL) {
        splice_replace(splices, top->node, "null"); /* Cutting it would uncover that value. */
    } else {
        for (const Layer *layer = top; layer != fixed; layer = layer->under) {
            splice_remove(splices, layer->node);
        }
    }
}

static void remove_unwanted_keys(ObjectRewrite *object)
{
    const Children *children = &object->children;
    bool *is_unwanted = ARENA_NEW(&object->rewriter->arena, bool, children->list.count);
    /* A key that the wanted object lacks altogether is otherwise one that merging dropped. */
    for (size_t i = 0; i < children->list.count; i++) {
        is_unwanted[i] = object->site.compares_all;
    }
    /* A key that was removed and then set again comes twice, and the second counts. */
    for (const Node *member = object->site.wanted->first; member; member = member->next) {
        const Child *child = children_find_key(children, member->key);
        if (child) {
            is_unwanted[child->index] = member->removed;
        }
    }
    for (size_t i = 0; i < children->list.count; i++) {
        if (is_unwanted[i]) {
            remove_key(object, children->list.items[i]->top);
        }
    }
}

/* At the source, a new key goes where its object is first defined. One at the top level always goes
 * in the opened file. */
static const Node *choose_own(const Rewriter *rewriter, const Site *site)
{
    if (!rewriter_may_change(rewriter, site, site->top)) {
        return NULL;
    }
    const bool is_root = site->wanted->parent == NULL;
    if (rewriter->mode == OVERRIDE_AT_SOURCE && !is_root) {
        return layer_bottom(site->top)->node;
    }
    return site->top->node;
}

const char *rewrite_object(Rewriter *rewriter, Site site)
{
    const Node *own = choose_own(rewriter, &site);
    if (own) {
        site.home = own->source;
    }
    if (role_kind_of(site.role, site.wanted)) {
        /* A change of kind cuts off earlier layers, whose keys then have to be said again. */
        site.compares_all = true;
    }
    ObjectRewrite object = {
        .rewriter = rewriter,
        .site = site,
        .children = children_gather(&rewriter->arena, site.top, site.role),
        .own = own,
    };
    for (const Node *member = site.wanted->first; member; member = member->next) {
        if (!member->removed) {
            rewrite_member(&object, member);
        }
    }
    remove_unwanted_keys(&object);
    children_release(&object.children);

    if (object.new_object.size == 0) {
        return NULL;
    }
    text_add(&object.new_object, " }");
    return arena_take_text(&rewriter->arena, &object.new_object);
}
