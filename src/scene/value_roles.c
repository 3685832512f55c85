#include "scene/value_roles.h"

#include "format/format.h"
#include "scene/values.h"

#include <stdlib.h>

typedef struct Search {
    Document *document;
    const Node *values;
    Map definitions;     /* By name. */
    ARRAY(Node *) known; /* The definitions, in the order that they got their roles. */
    size_t looked_into;  /* How many of those have been searched for uses. */
} Search;

static bool has_role(const Search *search, const Node *definition)
{
    return map_get(&search->document->value_roles, hash_string(0, definition->key)) != NULL;
}

static void give_role(Search *search, Node *definition, Role role)
{
    if (!role.field) {
        return;
    }
    Document *document = search->document;
    Role *kept = ARENA_NEW(&document->arena, Role, 1);
    *kept = role;
    map_put(&document->value_roles, hash_string(0, definition->key), kept);
    ARRAY_PUSH(search->known, definition);
}

static void note_use(Search *search, const Node *use, const char *name)
{
    Node *definition = map_get(&search->definitions, hash_string(0, name));
    if (definition && !has_role(search, definition)) {
        give_role(search, definition, role_of_node(&search->document->value_roles, use));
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

/* A queue, and not recursion: a chain of values may be as long as the file. */
static void look_into_known(Search *search, ValueFound found, void *context)
{
    for (; search->looked_into < search->known.count; search->looked_into++) {
        Node *definition = search->known.items[search->looked_into];
        if (found) {
            found(context, definition, role_of_node(&search->document->value_roles, definition));
        }
        find_uses(search, definition);
    }
}

static bool has_every_key(const Table *table, const Node *object)
{
    for (const Node *member = object->first; member; member = member->next) {
        if (!member->removed && !table_find(table, member->key)) {
            return false;
        }
    }
    return true;
}

/* A mesh or an entity has to merge as one while nothing uses it, or an edit that gave it its first
 * use would change what it is. No other object merges in a way of its own. */
static Role role_from_keys(const Node *definition)
{
    static const char *const collections[] = {"meshes", "entities"};
    if (definition->type != NODE_OBJECT || !definition->first) {
        return (Role){0};
    }
    for (size_t i = 0; i < COUNT_OF(collections); i++) {
        const Field *field = table_find(&scene_table, collections[i]);
        if (has_every_key(field->table, definition)) {
            return (Role){.field = field, .is_element = true};
        }
    }
    return (Role){0};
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
    look_into_known(&search, found, context);
    for (Node *value = search.values->first; value; value = value->next) {
        if (!value->removed && !has_role(&search, value)) {
            give_role(&search, value, role_from_keys(value));
            look_into_known(&search, found, context);
        }
    }
    map_release(&search.definitions);
    free(search.known.items);
}
