#include "scene/value_roles.h"

#include "scene/values.h"

#include <stdlib.h>

typedef struct Search {
    Document *document;
    const Node *values;
    Map definitions;    /* By name. */
    ARRAY(Node *) used; /* The definitions, in the order that they were first used. */
} Search;

static void note_use(Search *search, const Node *use, const char *name)
{
    Document *document = search->document;
    const uint64_t key = hash_string(0, name);
    Node *definition = map_get(&search->definitions, key);
    if (!definition || map_get(&document->value_roles, key)) {
        return;
    }
    const Role role = role_of_node(&document->value_roles, use);
    if (role.field) {
        Role *kept = ARENA_NEW(&document->arena, Role, 1);
        *kept = role;
        map_put(&document->value_roles, key, kept);
        ARRAY_PUSH(search->used, definition);
    }
}

static void find_uses(Search *search, const Node *node)
{
    const char *name = values_reference(node);
    if (name) {
        note_use(search, node, name);
    }
    for (const Node *child = node_first(node); child; child = child->next) {
        if (child != search->values && !child->removed) {
            find_uses(search, child);
        }
    }
}

void value_roles_find(Document *document, ValueFound found, void *context)
{
    Search search = {.document = document, .values = node_member(document->root, "values")};
    map_release(&document->value_roles);
    if (!node_is(search.values, NODE_OBJECT)) {
        return;
    }
    for (const Node *value = search.values->first; value; value = value->next) {
        if (!value->removed) {
            map_put(&search.definitions, hash_string(0, value->key), value);
        }
    }
    find_uses(&search, document->root);
    /* A queue, and not recursion: a chain of values may be as long as the file. */
    for (size_t i = 0; i < search.used.count; i++) {
        Node *definition = search.used.items[i];
        if (found) {
            found(context, definition, role_of_node(&document->value_roles, definition));
        }
        find_uses(&search, definition);
    }
    map_release(&search.definitions);
    free(search.used.items);
}
