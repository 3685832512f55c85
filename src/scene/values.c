#include "scene/values.h"

#include "scene/limits.h"
#include "scene/merge.h"
#include "scene/suggest.h"

#include <string.h>

typedef struct Value {
    const Node *node;
    size_t size; /* Its values once expanded; 0 until measured. */
    int height;
    bool open;                /* It is being measured. */
    const struct Value *user; /* The open value that refers to it. */
} Value;

typedef struct Substitution {
    Document *document;
    Diagnostics *diagnostics;
    const Node *definitions;
    Map values;
    bool failed;
} Substitution;

const char *values_reference(const Node *node)
{
    return node->type == NODE_STRING && node->string[0] == '$' && node->string[1] &&
                   node->string[1] != '$'
               ? node->string + 1
               : NULL;
}

const Node *values_follow(const Node *root, const Node *node)
{
    for (int steps = 0; node && values_reference(node); steps++) {
        node = steps < MAX_NESTING ? node_named(node_member(root, "values"), values_reference(node))
                                   : NULL;
    }
    return node;
}

void values_copy_over(Arena *arena, Node *site, const Node *value)
{
    const Node place = *site;
    *site = *value;
    site->key = place.key;
    site->parent = place.parent;
    site->next = place.next;
    if (node_first(value)) {
        site->first = site->last = NULL;
        site->count = 0;
    }
    for (const Node *child = node_first(value); child; child = child->next) {
        Node *copy = ARENA_NEW(arena, Node, 1);
        copy->key = child->key;
        values_copy_over(arena, copy, child);
        node_append(site, copy);
    }
}

static bool is_ignored(const Substitution *s, const Node *node)
{
    return node == s->definitions || (node->key && ascii_lower(node->key[0]) == 'x' &&
                                      node->key[1] == '-' && !node_holds_names(node->parent));
}

static void add_cycle(Text *out, const Value *value, const Value *first)
{
    if (value != first) {
        add_cycle(out, value->user, first);
    }
    text_format(out, "$%s -> ", value->node->key);
}

static void refuse(Substitution *s, const Node *node, const char *message)
{
    if (!s->failed) {
        node_error(s->diagnostics, node, "%s", message);
    }
    s->failed = true;
}

/* Sizes the expanded tree without building it, so that a refusal costs no memory. A reference
 * counts as a level, which also bounds this recursion. */
static size_t measure(Substitution *s, const Node *node, int depth, const Value *user, int *deepest)
{
    const char *name = values_reference(node);
    Value *value = name ? map_get(&s->values, hash_string(0, name)) : NULL;
    depth += value || node->type >= NODE_LIST;
    size_t size = 1;
    if (value && value->open) {
        Text cycle = {0};
        text_add(&cycle, "values form a cycle: ");
        add_cycle(&cycle, user, value);
        text_add(&cycle, node->string);
        refuse(s, node, cycle.data);
        text_release(&cycle);
    } else if (value && depth <= MAX_NESTING) {
        if (!value->size) {
            int reached = depth;
            value->open = true;
            value->user = user;
            value->size = measure(s, value->node, depth, value, &reached);
            value->open = false;
            value->height = reached - depth;
        }
        size += value->size;
        depth += value->height;
    }
    *deepest = MAX(*deepest, depth);
    if (depth > MAX_NESTING) {
        refuse(s, node, "nesting is deeper than the limit of 64");
    }
    for (const Node *child = node_first(node); child && !s->failed && size <= MAX_VALUES;
         child = child->next) {
        size += is_ignored(s, child) ? 0 : measure(s, child, depth, user, deepest);
    }
    if (size > MAX_VALUES) {
        refuse(s, node,
               "with its named values in place, the scene holds more than the limit of 8,000,000 "
               "values");
    }
    return size;
}

static void unescape_dollars(Arena *arena, Node *node)
{
    char *out = arena_copy_string(arena, node->string);
    const char *in = node->string;
    for (node->string = out; *in; in += in[0] == '$' && in[1] == '$' ? 2 : 1) {
        *out++ = *in;
    }
    *out = '\0';
}

static void substitute(Substitution *s, Node *node)
{
    for (const char *name; (name = values_reference(node));) {
        const Value *value = map_get(&s->values, hash_string(0, name));
        if (!value) {
            Suggestion near = {.wanted = name};
            suggest_consider_keys(
                &near, diagnostics_is_full(s->diagnostics, SEVERITY_ERROR) ? NULL : s->definitions);
            node_error(s->diagnostics, node, "\"values\" has no \"%s\"%s", name,
                       near.best ? suggest_hint(&near) : "; write $$ for a dollar sign");
            node->reported = true;
            return;
        }
        Node *use = ARENA_NEW(&s->document->arena, Node, 1);
        *use = *node;
        values_copy_over(&s->document->arena, node, value->node);
        node->use = use;
    }
    if (node->type == NODE_STRING && strstr(node->string, "$$")) {
        unescape_dollars(&s->document->arena, node);
    }
    for (Node *child = node_first(node); child; child = child->next) {
        if (!is_ignored(s, child)) {
            substitute(s, child);
        }
    }
}

bool values_substitute(Document *document, Diagnostics *diagnostics)
{
    Substitution s = {.document = document,
                      .diagnostics = diagnostics,
                      .definitions = node_member(document->root, "values")};
    for (const Node *node = node_first(s.definitions); node && node->key; node = node->next) {
        Value *value = ARENA_NEW(&document->arena, Value, 1);
        value->node = node;
        map_put(&s.values, hash_string(0, node->key), value);
    }
    int deepest = 0;
    measure(&s, document->root, 0, NULL, &deepest);
    if (!s.failed) {
        substitute(&s, document->root);
    }
    map_release(&s.values);
    return !s.failed;
}
