#include "scene/address.h"

#include "scene/json.h"
#include "scene/suggest.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

static const char *string_end(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"') {
        c += c[0] == '\\' && c[1] ? 2 : 1;
    }
    return c + (*c != '\0');
}

const char *address_end(const char *assignment)
{
    const char *c = assignment;
    while (*c && *c != '=') {
        c = *c == '"' ? string_end(c) : c + 1;
    }
    return *c ? c : NULL;
}

static const char *parse_step(Arena *arena, const char *c, Step *step)
{
    const bool bracket = *c == '[';
    c += bracket;
    step->quoted = bracket && *c == '"';
    const char *end = step->quoted ? string_end(c) : c + strcspn(c, bracket ? "]" : ".[");
    step->name = arena_copy(arena, c, (size_t)(end - c));
    if (step->quoted) {
        const Node *name = json_try(arena, "", step->name);
        step->name = name ? name->string : NULL;
    }
    return step->name && end > c && (!bracket || *end == ']') ? end + bracket : NULL;
}

bool address_parse(Arena *arena, const char *path, Address *out, Error *error)
{
    out->count = 0;
    for (const char *c = path;
         out->count < MAX_NESTING && (c = parse_step(arena, c, &out->steps[out->count++]));
         c += *c == '.') {
        if (!*c) {
            return true;
        }
    }
    return FAIL(error, FAULT_USAGE,
                "\"%s\" is not a path such as lights.sun.intensity or entities[\"Bolt.001\"].scale",
                path);
}

Node *address_step(const Node *container, Step step)
{
    if (node_is(container, NODE_OBJECT)) {
        return node_holds_names(container) ? node_named(container, step.name)
                                           : node_member(container, step.name);
    }
    if (!step.quoted && !step.name[strspn(step.name, "0123456789")] && strlen(step.name) < 9) {
        return node_item(container, (uint32_t)strtol(step.name, NULL, 10));
    }
    for (Node *item = node_first(container); item; item = item->next) {
        if (node_item_name(item) && strcmp(node_item_name(item), step.name) == 0) {
            return item;
        }
    }
    return NULL;
}

const Node *address_find(const Node *root, const Address *address)
{
    const Node *node = root;
    for (size_t i = 0; node && i < address->count; i++) {
        node = values_follow(root, address_step(node, address->steps[i]));
    }
    return node;
}

/* A missing name on the way to a key is a typo far more often than a wish for a new material. An
 * entity's "materials" and "parts" name what is in the model, and are checked against it later. */
bool address_can_add(const Node *container, const Address *address, size_t step, Error *error)
{
    const char *name = address->steps[step].name;
    const bool last = step + 1 == address->count;
    if (container->type < NODE_LIST) {
        return FAIL(error, FAULT_INPUT, "\"%s\" is a single value, with no \"%s\" in it",
                    address->steps[step - 1].name, name);
    }
    const bool top_level_names = step == 1 && node_holds_names(container);
    if (container->type == NODE_LIST ||
        (top_level_names && (!last || words_match(container->key, "values")))) {
        Suggestion near = {.wanted = name};
        suggest_consider_keys(&near, container);
        return FAIL(error, FAULT_INPUT, "\"%s\" has no \"%s\"%s", address->steps[step - 1].name,
                    name, suggest_hint(&near));
    }
    const Node list = {.type = NODE_LIST, .key = name, .parent = (Node *)container};
    return last || !node_holds_items(&list) ||
           FAIL(error, FAULT_INPUT, "there is no \"%s\" list to find \"%s\" in", name,
                address->steps[step + 1].name);
}

const char *address_value_json(Arena *arena, const char *value)
{
    const Node *node = json_try(arena, "", value);
    if (node) {
        return arena_copy(arena, value + node->start, node->end - node->start);
    }
    Text quoted = {0};
    text_add_json(&quoted, value);
    return arena_take_text(arena, &quoted);
}

bool address_override(Document *document, const Override *override, uint32_t order,
                      Diagnostics *diagnostics)
{
    Arena *arena = &document->arena;
    Node *value = json_try(arena, "--set", address_value_json(arena, override->value));
    Address address;
    Error error = {.message = "the value is not UTF-8 text"};
    Node *node =
        value && address_parse(arena, override->path, &address, &error) ? document->root : NULL;
    for (size_t i = 0; node && i < address.count; i++) {
        const Node *followed = values_follow(document->root, node);
        if (followed && followed != node) {
            values_copy_over(arena, node, followed);
        }
        Node *child = address_step(node, address.steps[i]);
        if (!child && address_can_add(node, &address, i, &error)) {
            child = ARENA_NEW(arena, Node, 1);
            *child =
                (Node){.type = NODE_OBJECT, .key = address.steps[i].name, .source = value->source};
            node_append(node, child);
        }
        node = child;
    }
    if (!node) {
        diagnostics_add(diagnostics, SEVERITY_ERROR,
                        (Place){.file = "--set", .path = override->path}, "%s", error.message);
        return false;
    }
    Source *source = (Source *)value->source;
    source->order = order;
    source->folder = arena_copy_string(arena, override->folder ? override->folder : "");
    values_copy_over(arena, node, value);
    node->removed = value->type == NODE_NULL && node_holds_items(node->parent);
    return true;
}
