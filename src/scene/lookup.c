#include "scene/lookup.h"

#include "scene/values.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* What is known of one container's children. */
typedef struct ChildIndex {
    const Node *last_listed; /* Of an object: the members up to this one are in `children`. */
    Node **items;            /* Of a list, without the removed ones; null until it is needed. */
    size_t item_count;
    size_t last_asked; /* The index of an item. */
} ChildIndex;

static ChildIndex *index_of(Lookup *lookup, const Node *container)
{
    const uint64_t key = hash_pointer(container->first);
    ChildIndex *index = map_get(&lookup->indexes, key);
    if (!index) {
        index = ARENA_NEW(&lookup->arena, ChildIndex, 1);
        map_put(&lookup->indexes, key, index);
    }
    return index;
}

static uint64_t member_key(Role role, const Node *object, const char *key)
{
    return role_key_hash(role, (uintptr_t)object->first, key);
}

static uint64_t item_key(const Node *list, const char *name)
{
    return hash_string((uintptr_t)list->first, name);
}

static Node *find_member(Lookup *lookup, Role role, const Node *object, const char *key)
{
    ChildIndex *index = index_of(lookup, object);
    const Node *first_unlisted = index->last_listed ? index->last_listed->next : object->first;
    for (const Node *member = first_unlisted; member; member = member->next) {
        map_put(&lookup->children, member_key(role, object, member->key), member);
        index->last_listed = member;
    }
    Node *found = map_get(&lookup->children, member_key(role, object, key));
    return found && !found->removed ? found : NULL;
}

/* Either the item or its name may be a "$name". */
static const char *name_of_item(Lookup *lookup, const Node *item)
{
    const Node *object = lookup_follow(lookup, item);
    const Node *name = lookup_follow(lookup, node_member(object, "name"));
    return node_is(name, NODE_STRING) ? name->string : NULL;
}

/* The item that is listed under the name, unless it has been removed or renamed since. */
static Node *find_listed_item(Lookup *lookup, const Node *list, const char *name)
{
    Node *item = map_get(&lookup->children, item_key(list, name));
    if (!item || item->removed) {
        return NULL;
    }
    const char *name_now = name_of_item(lookup, item);
    return name_now && strcmp(name_now, name) == 0 ? item : NULL;
}

void lookup_note_name(Lookup *lookup, const Node *item)
{
    const char *name = name_of_item(lookup, item);
    if (name && !find_listed_item(lookup, item->parent, name)) {
        map_put(&lookup->children, item_key(item->parent, name), item);
    }
}

static Node *find_item_by_name(Lookup *lookup, const Node *list, const char *name)
{
    Node *listed = find_listed_item(lookup, list, name);
    if (listed) {
        return listed;
    }
    for (const Node *item = list->first; item; item = item->next) {
        lookup_note_name(lookup, item);
    }
    return find_listed_item(lookup, list, name);
}

static Node *find_item_by_position(Lookup *lookup, const Node *list, size_t position)
{
    ChildIndex *index = index_of(lookup, list);
    if (!index->items) {
        index->items = NEW(Node *, list->count);
        index->item_count = 0;
        for (Node *item = list->first; item; item = item->next) {
            if (!item->removed) {
                index->items[index->item_count] = item;
                index->item_count++;
            }
        }
    }
    index->last_asked = position;
    return position < index->item_count ? index->items[position] : NULL;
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
        return find_item_by_position(lookup, container, strtoul(step.name, NULL, 10));
    }
    return find_item_by_name(lookup, container, step.name);
}

static Node *find_named_value(Lookup *lookup, const char *name)
{
    const Role root_role = role_of_root(&lookup->document->value_roles);
    const Node *values =
        lookup_child(lookup, root_role, lookup->document->root, (Step){.name = "values"});
    if (!node_is(values, NODE_OBJECT)) {
        return NULL;
    }
    return lookup_child(lookup, role_of_child(root_role, "values"), values, (Step){.name = name});
}

Node *lookup_definition(Lookup *lookup, const Node *reference)
{
    const char *name = values_reference(reference);
    assert(name);
    /* A longer chain is a cycle, or would be refused as too deep. */
    for (int steps = 0; steps < MAX_NESTING; steps++) {
        Node *value = find_named_value(lookup, name);
        name = value ? values_reference(value) : NULL;
        if (!name) {
            return value;
        }
    }
    return NULL;
}

const Node *lookup_follow(Lookup *lookup, const Node *node)
{
    return node && values_reference(node) ? lookup_definition(lookup, node) : node;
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

void lookup_append(Lookup *lookup, Node *container, Node *child)
{
    node_append(container, child);
    ChildIndex *index = index_of(lookup, container);
    free(index->items);
    index->items = NULL;
}

void lookup_remove(Lookup *lookup, Node *child)
{
    child->removed = true;
    ChildIndex *index = index_of(lookup, child->parent);
    const size_t position = index->last_asked;
    if (index->items && position < index->item_count && index->items[position] == child) {
        /* This is the usual case, and spares a walk through the list for each removal. */
        index->item_count--;
        memmove(index->items + position, index->items + position + 1,
                (index->item_count - position) * sizeof(Node *));
    } else {
        free(index->items);
        index->items = NULL;
    }
}

void lookup_release(Lookup *lookup)
{
    for (size_t i = 0; i < lookup->indexes.capacity; i++) {
        const ChildIndex *index = lookup->indexes.slots[i].value;
        if (index) {
            free(index->items);
        }
    }
    map_release(&lookup->indexes);
    map_release(&lookup->children);
    arena_release(&lookup->arena);
}
