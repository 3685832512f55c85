#include "scene/values.h"

#include "format/limits.h"
#include "scene/role.h"
#include "syntax/suggest.h"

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
    if (node->type != NODE_STRING || node->literal) {
        return NULL;
    }
    const char *text = node->string;
    return text[0] == '$' && text[1] && text[1] != '$' ? text + 1 : NULL;
}

const char *values_unescape(Arena *arena, const char *string)
{
    char *plain = arena_copy_string(arena, string);
    char *out = plain;
    while (*string) {
        *out++ = *string;
        string += string[0] == '$' && string[1] == '$' ? 2 : 1;
    }
    *out = '\0';
    return plain;
}

const char *values_path(Arena *arena, const Node *string)
{
    const char *written = string->literal ? string->string : values_unescape(arena, string->string);
    return path_join(arena, string->source->folder, written);
}

static bool is_ignored(const Substitution *s, const Node *node)
{
    if (node == s->definitions) {
        return true;
    }
    const bool is_extension = node->key && ascii_lower(node->key[0]) == 'x' && node->key[1] == '-';
    return is_extension && !role_holds_names(role_of_node(&s->document->value_roles, node->parent));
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

static void substitute(Substitution *s, Node *node, int depth)
{
    /* Measuring passes over an "x-" key that a value's first use ignores, and another may not. */
    if (depth > MAX_NESTING) {
        refuse(s, node, "nesting is deeper than the limit of 64");
        return;
    }
    for (const char *name; (name = values_reference(node));) {
        const Value *value = map_get(&s->values, hash_string(0, name));
        if (!value) {
            Suggestion near = {.wanted = name};
            suggest_consider_keys(&near, diagnostics_is_full(s->diagnostics, DIAGNOSTIC_ERROR)
                                             ? NULL
                                             : s->definitions);
            node_error(s->diagnostics, node, "\"values\" has no \"%s\"%s", name,
                       near.best ? suggest_hint(&near) : "; write $$ for a dollar sign");
            node->reported = true;
            return;
        }
        Node *use = ARENA_NEW(&s->document->arena, Node, 1);
        *use = *node;
        node_copy_over(&s->document->arena, node, value->node);
        node->use = use;
    }
    if (node->type == NODE_STRING && !node->literal && strstr(node->string, "$$")) {
        node->string = values_unescape(&s->document->arena, node->string);
        node->literal = true;
    }
    for (Node *child = node_first(node); child && !s->failed; child = child->next) {
        if (!is_ignored(s, child)) {
            substitute(s, child, depth + 1);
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
        substitute(&s, document->root, 0);
    }
    map_release(&s.values);
    return !s.failed;
}
