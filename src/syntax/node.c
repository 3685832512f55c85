#include "syntax/node.h"

#include "syntax/json.h"

#include <assert.h>
#include <string.h>

bool node_is(const Node *node, NodeType type)
{
    return node && node->type == type;
}

bool node_is_container(const Node *node)
{
    return node_is(node, NODE_LIST) || node_is(node, NODE_OBJECT);
}

bool node_is_true(const Node *node)
{
    return node_is(node, NODE_BOOL) && node->truth;
}

bool node_is_false(const Node *node)
{
    return node_is(node, NODE_BOOL) && !node->truth;
}

Node *node_first(const Node *node)
{
    return node_is_container(node) ? node->first : NULL;
}

uint32_t node_count_kept(const Node *container)
{
    uint32_t count = 0;
    for (const Node *child = node_first(container); child; child = child->next) {
        count += child->removed ? 0 : 1;
    }
    return count;
}

void node_append(Node *container, Node *child)
{
    assert(node_is_container(container));
    child->parent = container;
    child->next = NULL;
    if (container->last) {
        container->last->next = child;
    } else {
        container->first = child;
    }
    container->last = child;
    container->count++;
}

Node *node_item(const Node *list, uint32_t index)
{
    Node *item = node_first(list);
    for (uint32_t i = 0; item && i < index; i++) {
        item = item->next;
    }
    return item;
}

Node *node_member(const Node *object, const char *key)
{
    Node *member = node_is(object, NODE_OBJECT) ? object->first : NULL;
    while (member && (member->removed || !words_match(member->key, key))) {
        member = member->next;
    }
    return member;
}

Node *node_named(const Node *object, const char *name)
{
    Node *member = node_is(object, NODE_OBJECT) ? object->first : NULL;
    while (member && (member->removed || strcmp(member->key, name) != 0)) {
        member = member->next;
    }
    return member;
}

const Node *node_at(const Node *root, uint32_t start)
{
    const Node *node = root;
    while (node && node->start != start) {
        node = node_first(node);
        while (node && node->end <= start) {
            node = node->next;
        }
    }
    return node;
}

const Node *node_by_same_keys(const Node *root, const Node *member)
{
    if (!member->parent) {
        return root;
    }
    if (!member->key) {
        return NULL;
    }
    const Node *object = node_by_same_keys(root, member->parent);
    return object == root ? node_member(object, member->key) : node_named(object, member->key);
}

const char *node_item_name(const Node *item)
{
    const Node *name = node_member(item, "name");
    return node_is(name, NODE_STRING) ? name->string : NULL;
}

const char *node_name(const Node *child)
{
    return child->key ? child->key : node_item_name(child);
}

bool node_number(const Node *node, double *out)
{
    if (node->type == NODE_NUMBER) {
        *out = json_decode_number(node->source->text + node->start, node->end - node->start);
        return true;
    }
    return node->type == NODE_STRING && json_read_number(node->string, out);
}

uint32_t node_written_order(const Node *node)
{
    while (node->use) {
        node = node->use;
    }
    return node->source->order;
}

void node_copy_over(Arena *arena, Node *target, const Node *value)
{
    const Node old = *target;
    *target = *value;
    target->key = old.key;
    target->parent = old.parent;
    target->next = old.next;
    if (node_first(value)) {
        target->first = NULL;
        target->last = NULL;
        target->count = 0;
    }
    for (const Node *child = node_first(value); child; child = child->next) {
        if (!child->removed) {
            node_append_copy(arena, target, child);
        }
    }
}

Node *node_append_copy(Arena *arena, Node *container, const Node *value)
{
    Node *copy = ARENA_NEW(arena, Node, 1);
    copy->key = value->key;
    node_copy_over(arena, copy, value);
    node_append(container, copy);
    return copy;
}
