#include "lsp/symbols.h"

#include "scene/query.h"

typedef struct Search {
    Reading *reading;
    const Caret *caret;
    const Node *found;
} Search;

static const Node *find_entity(const Scene *scene, const char *name)
{
    NameIndex names = {0};
    NameSteps steps;
    const bool is_found = names_trace(&names, scene, name, &steps);
    names_release(&names);
    return is_found ? steps.steps[steps.count - 1].placement->node : NULL;
}

/* A PATH may end at a value that no file gives, so this goes as far as it can. */
static const Node *follow_path(Reading *reading, const char *path)
{
    Address address;
    Error ignored;
    const Node *node = NULL;
    if (address_parse(&reading->arena, path, &address, &ignored)) {
        for (; address.count > 0 && !node; address.count--) {
            node = lookup_address(&reading->lookup, &address);
        }
    }
    return node;
}

static const Node *follow(Reading *reading, const Reference *reference)
{
    const SceneFile *file = &reading->scene.file;
    switch (reference->kind) {
    case REFERS_TO_VALUE:
        return node_named(file->values, reference->name);
    case REFERS_TO_MATERIAL:
        return node_named(file->materials, reference->name);
    case REFERS_TO_MESH:
        return node_named(file->meshes, reference->name);
    case REFERS_TO_CAMERA:
        return node_named(file->cameras, reference->name);
    case REFERS_TO_ENTITY:
        return find_entity(&reading->scene, reference->name);
    case REFERS_TO_PATH:
        return follow_path(reading, reference->name);
    default:
        return NULL;
    }
}

static void follow_if_under_caret(void *context, const Reference *reference)
{
    Search *search = context;
    const bool is_a_key = reference->kind == REFERS_TO_PATH;
    if (reference->node == search->caret->child && is_a_key == search->caret->is_on_key) {
        search->found = follow(search->reading, reference);
    }
}

const Node *symbol_referred_to(Reading *reading, const Caret *caret)
{
    Search search = {.reading = reading, .caret = caret};
    if (caret->child && reading->has_scene) {
        references_visit(reading->root, &reading->scene.document.value_roles, follow_if_under_caret,
                         &search);
    }
    return search.found;
}

/* It takes a node of the scene, or of the file's own tree. */
static bool can_be_renamed(const Reading *reading, const Node *node)
{
    const Node *section = node->parent;
    if (!section || !section->parent || !node_name(node)) {
        return false;
    }
    const Role role = reading_role(reading, section);
    return role_holds_items(role) || (role_holds_names(role) && !section->parent->parent);
}

const Node *symbol_at(Reading *reading, const Caret *caret)
{
    const Node *node = symbol_referred_to(reading, caret);
    if (node) {
        while (node && !can_be_renamed(reading, node)) {
            node = node->parent;
        }
        return node;
    }
    if (caret->is_on_key) {
        node = caret->child;
    } else if (caret->child && !caret->container->key &&
               caret->child == node_member(caret->container, "name")) {
        node = caret->container;
    }
    if (!node || !can_be_renamed(reading, node)) {
        return NULL;
    }
    const Node *merged = reading_merged(reading, node);
    return merged ? merged : node; /* This scene may take it out, and another keep it. */
}

/* A named value has taken the place of what is written there. */
static const Node *as_written(const Node *node)
{
    while (node->use) {
        node = node->use;
    }
    return node;
}

Mention symbol_definition(const Node *node)
{
    const Node *written = as_written(node);
    if (written->key) {
        return (Mention){.source = written->source, .span = span_of_key(written)};
    }
    const Node *name = node_member(node, "name");
    if (name && as_written(name)->source == node->source) {
        return (Mention){.source = node->source, .span = span_of_value(as_written(name))};
    }
    return (Mention){.source = node->source, .span = {.from = node->start, .to = node->start}};
}
