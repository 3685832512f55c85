#include "syntax/node.h"

#include "syntax/json.h"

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

void node_append(Node *container, Node *child)
{
    child->parent = container;
    child->next = NULL;
    *(container->last ? &container->last->next : &container->first) = child;
    container->last = child;
    container->count++;
}

Node *node_item(const Node *list, uint32_t index)
{
    Node *item = node_first(list);
    while (item && index--) {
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

void node_copy_over(Arena *arena, Node *site, const Node *value)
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
        if (!child->removed) {
            node_append_copy(arena, site, child);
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

static const char *skip_separators(const char *word)
{
    while (*word == '_' || *word == '-' || *word == ' ') {
        word++;
    }
    return word;
}

bool words_match(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (!*a || (*a != *b && ascii_lower(*a) != ascii_lower(*b))) {
            return *a == *b;
        }
    }
}

bool words_find(const char *const *words, const char *word, uint32_t *index)
{
    for (uint32_t i = 0; words[i]; i++) {
        if (words_match(word, words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

uint64_t word_hash(uint64_t seed, const char *word)
{
    for (; *(word = skip_separators(word)); word++) {
        seed = (seed ^ (unsigned char)ascii_lower(*word)) * 0x100000001b3U;
    }
    return HASH_VALUE(0, seed);
}

void path_add_name(Text *path, const char *name)
{
    if (name[strspn(name, "0123456789")] && !name[strcspn(name, ".[]\"=")]) {
        text_format(path, "%s%s", path->size ? "." : "", name);
    } else {
        text_add(path, "[");
        text_add_json(path, name);
        text_add(path, "]");
    }
}

void node_add_path(Text *out, const Node *node)
{
    if (!node->parent) {
        return;
    }
    node_add_path(out, node->parent);
    const char *name = node->key ? node->key : node_item_name(node);
    if (name) {
        path_add_name(out, name);
        return;
    }
    uint32_t index = 0;
    for (const Node *item = node->parent->first; item && item != node; item = item->next) {
        index++;
    }
    text_format(out, "%s%u", out->size ? "." : "", index);
}

void node_add_location(Text *out, const Node *node)
{
    text_add(out, node->source->name);
    if (!node->source->synthetic) {
        text_format(out, ":%u", source_line(node->source, node->start));
    }
}

void node_add_summary(Text *out, const Node *node)
{
    const int size = (int)(node->end - node->start);
    if (node->type == NODE_LIST) {
        text_format(out, "a list of %u", node->count);
    } else if (node->type == NODE_OBJECT) {
        text_add(out, "an object");
    } else {
        text_format(out, "%.*s%s", MIN(size, 60), node->source->text + node->start,
                    size > 60 ? "..." : "");
    }
}

void node_note(Diagnostics *diagnostics, const Node *node, const char *message)
{
    diagnostics_add(diagnostics, DIAGNOSTIC_NOTE,
                    (Place){.source = node->source, .offset = node->start}, "%s", message);
}

void source_note_includes(Diagnostics *diagnostics, const Source *source)
{
    for (; source->includer; source = source->includer) {
        diagnostics_add(diagnostics, DIAGNOSTIC_NOTE,
                        (Place){.source = source->includer, .offset = source->included_at},
                        "included here");
    }
}

static void report(Diagnostics *diagnostics, Severity severity, const Node *node, bool at_key,
                   const char *format, va_list arguments)
{
    if (node->reported) {
        return;
    }
    Text path = {0}, message = {0};
    if (!diagnostics_is_full(diagnostics, severity)) {
        node_add_path(&path, node);
        text_format_list(&message, format, arguments);
    }
    while (at_key && node->use) {
        node = node->use;
    }
    const Place place = {.source = node->source,
                         .offset = at_key && node->key ? node->key_start : node->start,
                         .path = path.data};
    diagnostics_add(diagnostics, severity, place, "%s", text_string(&message));
    for (const Node *outer = node; outer; outer = outer->parent) {
        for (const Node *use = outer->use; use; use = use->use) {
            node_note(diagnostics, use, "the value is used here");
        }
    }
    source_note_includes(diagnostics, node->source);
    text_release(&path);
    text_release(&message);
}

void node_error(Diagnostics *diagnostics, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, DIAGNOSTIC_ERROR, node, false, format, arguments);
    va_end(arguments);
}

void node_key_error(Diagnostics *diagnostics, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, DIAGNOSTIC_ERROR, node, true, format, arguments);
    va_end(arguments);
}

void node_warning(Diagnostics *diagnostics, const Node *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(diagnostics, DIAGNOSTIC_WARNING, node, false, format, arguments);
    va_end(arguments);
}

/* In [1,5, 2, 3] the tight comma among spaced ones is a decimal comma. */
static const char *number_hint(const Node *node)
{
    const char *text = node->source->text;
    bool tight = false, spaced = node->type == NODE_STRING;
    for (uint32_t i = node->start + 1;
         node->type != NODE_OBJECT && i < MIN(node->end, node->start + 200); i++) {
        tight |= text[i] == ',' && ascii_is_digit(text[i - 1]) && ascii_is_digit(text[i + 1]);
        spaced |= text[i] == ',' && text[i + 1] == ' ';
        if (node->type == NODE_STRING && i + 2 == node->end && text[i] == 'f' &&
            ascii_is_digit(text[i - 1]) && node->string[0] != '#') {
            return "; a number takes no \"f\" suffix";
        }
    }
    return tight && spaced ? "; write a decimal point, not a decimal comma" : "";
}

void node_expected(Diagnostics *diagnostics, const Node *node, const char *expected)
{
    Text found = {0};
    node_add_summary(&found, node);
    node_error(diagnostics, node, "expected %s, found %s%s", expected, found.data,
               number_hint(node));
    text_release(&found);
}
