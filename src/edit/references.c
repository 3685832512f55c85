#include "edit/references.h"

#include "scene/values.h"

typedef struct Walk {
    VisitReference visit;
    void *context;
    Text path;
} Walk;

static void report(Walk *walk, Refers kind, const Node *node, const char *name)
{
    const Reference reference = {.kind = kind, .node = node, .name = name, .path = walk->path.data};
    walk->visit(walk->context, &reference);
}

static void visit_string(Walk *walk, const Node *node, Role role)
{
    const char *value_name = values_reference(node);
    if (value_name) {
        report(walk, REFERS_TO_VALUE, node, value_name);
        return;
    }
    const Refers kind =
        role.field && !role.is_element ? field_refers(role.field) : REFERS_TO_NOTHING;
    if (kind != REFERS_TO_NOTHING) {
        Arena arena = {0};
        report(walk, kind, node,
               node->literal ? node->string : values_unescape(&arena, node->string));
        arena_release(&arena);
    }
}

static void visit_children(Walk *walk, const Node *container, Role role)
{
    const size_t path_size = walk->path.size;
    uint32_t index = 0;
    for (const Node *child = node_first(container); child; child = child->next, index++) {
        const bool is_foreign =
            child->key && key_is_extension(child->key) && !role_holds_names(role);
        const bool may_refer = child->type == NODE_STRING || node_is_container(child);
        if (is_foreign || (!may_refer && !role_holds_assignments(role))) {
            continue;
        }
        if (child->key) {
            path_add_name(&walk->path, child->key);
        } else {
            text_format(&walk->path, ".%u", index);
        }
        if (child->key && role_holds_assignments(role)) {
            report(walk, REFERS_TO_PATH, child, child->key);
        }
        if (child->type == NODE_STRING) {
            visit_string(walk, child, role_of_child(role, child->key));
        } else {
            visit_children(walk, child, role_of_child(role, child->key));
        }
        text_truncate(&walk->path, path_size);
    }
}

void references_visit(const Node *root, const Map *value_roles, VisitReference visit, void *context)
{
    Walk walk = {.visit = visit, .context = context};
    visit_children(&walk, root, role_of_root(value_roles));
    text_release(&walk.path);
}
