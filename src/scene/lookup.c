#include "scene/lookup.h"

#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

typedef struct Container {
    const Node *last_named; /* The children up to this one are in `names`. */
    Node **items;           /* Of a list, without the removed ones; null until it is needed. */
    size_t item_count;
    size_t last_found; /* The index that was last asked for. */
} Container;

static Container *container_of(Lookup *lookup, const Node *node)
{
    const uint64_t key = HASH_VALUE(0, node->first);
    Container *container = map_get(&lookup->containers, key);
    if (!container) {
        container = ARENA_NEW(&lookup->arena, Container, 1);
        map_put(&lookup->containers, key, container);
    }
    return container;
}

static Node *find_member(Lookup *lookup, Role role, const Node *object, const char *key)
{
    Container *container = container_of(lookup, object);
    const uint64_t seed = (uintptr_t)object->first;
    const Node *member = container->last_named ? container->last_named->next : object->first;
    for (; member; member = member->next) {
        map_put(&lookup->names, role_key_hash(role, seed, member->key), member);
        container->last_named = member;
    }
    Node *found = map_get(&lookup->names, role_key_hash(role, seed, key));
    return found && !found->removed ? found : NULL;
}

/* Either the item or its name may be a "$name". */
static const char *name_of_item(Lookup *lookup, const Node *item)
{
    const Node *name = lookup_follow(lookup, node_member(lookup_follow(lookup, item), "name"));
    return node_is(name, NODE_STRING) ? name->string : NULL;
}

static bool is_named(Lookup *lookup, const Node *item, const char *name)
{
    const char *own = item && !item->removed ? name_of_item(lookup, item) : NULL;
    return own && strcmp(own, name) == 0;
}

void lookup_note_name(Lookup *lookup, const Node *item)
{
    const char *name = name_of_item(lookup, item);
    const uint64_t key = hash_string((uintptr_t)item->parent->first, name);
    if (name && !is_named(lookup, map_get(&lookup->names, key), name)) {
        map_put(&lookup->names, key, item);
    }
}

static Node *find_item_by_name(Lookup *lookup, const Node *list, const char *name)
{
    const uint64_t key = hash_string((uintptr_t)list->first, name);
    if (!is_named(lookup, map_get(&lookup->names, key), name)) {
        for (const Node *item = list->first; item; item = item->next) {
            lookup_note_name(lookup, item);
        }
    }
    Node *found = map_get(&lookup->names, key);
    return is_named(lookup, found, name) ? found : NULL;
}

static Node *find_item_by_index(Lookup *lookup, const Node *list, size_t index)
{
    Container *container = container_of(lookup, list);
    if (!container->items) {
        container->items = NEW(Node *, list->count);
        container->item_count = 0;
        for (Node *item = list->first; item; item = item->next) {
            if (!item->removed) {
                container->items[container->item_count++] = item;
            }
        }
    }
    container->last_found = index;
    return index < container->item_count ? container->items[index] : NULL;
}

Node *lookup_child(Lookup *lookup, Role role, const Node *container, Step step)
{
    if (!node_first(container)) {
        return NULL;
    }
    if (container->type == NODE_OBJECT) {
        return find_member(lookup, role, container, step.name);
    }
    if (step_is_index(step)) {
        return find_item_by_index(lookup, container, strtoul(step.name, NULL, 10));
    }
    return find_item_by_name(lookup, container, step.name);
}

Node *lookup_follow(Lookup *lookup, const Node *node)
{
    const Role root_role = role_of_root(&lookup->document->value_roles);
    for (int steps = 0; node && values_reference(node); steps++) {
        const Node *values =
            lookup_child(lookup, root_role, lookup->document->root, (Step){.name = "values"});
        if (steps == MAX_NESTING || !node_is(values, NODE_OBJECT)) {
            return NULL;
        }
        const Step name = {.name = values_reference(node), .quoted = true};
        node = lookup_child(lookup, role_of_child(root_role, "values"), values, name);
    }
    return (Node *)node;
}

const Node *lookup_address(Lookup *lookup, const Address *address)
{
    const Node *node = lookup->document->root;
    Role role = role_of_root(&lookup->document->value_roles);
    for (size_t i = 0; node && i < address->count; i++) {
        node = lookup_child(lookup, role, lookup_follow(lookup, node), address->steps[i]);
        role = role_of_child(role, node ? node->key : NULL);
    }
    return node;
}

const Node *lookup_path(Lookup *lookup, const char *path)
{
    Address address;
    Error ignored;
    if (!address_parse(&lookup->arena, path, &address, &ignored)) {
        return NULL;
    }
    return lookup_address(lookup, &address);
}

void lookup_remove(Lookup *lookup, Node *child)
{
    child->removed = true;
    Container *container = container_of(lookup, child->parent);
    const size_t index = container->last_found;
    if (container->items && index < container->item_count && container->items[index] == child) {
        container->item_count--;
        memmove(container->items + index, container->items + index + 1,
                (container->item_count - index) * sizeof(Node *));
    } else {
        free(container->items);
        container->items = NULL;
    }
}

void lookup_release(Lookup *lookup)
{
    for (size_t i = 0; i < lookup->containers.capacity; i++) {
        const Container *container = lookup->containers.slots[i].value;
        if (container) {
            free(container->items);
        }
    }
    map_release(&lookup->containers);
    map_release(&lookup->names);
    arena_release(&lookup->arena);
}
