#include "edit/restate.h"

#include "edit/meaning.h"
#include "scene/values.h"

#include <string.h>

static void add_path(Text *out, const Node *value, const char *folder)
{
    Arena arena = {0};
    const char *path = values_path(&arena, value);
    if (!path_is_absolute(value->string)) {
        path = path_seen_from(&arena, folder, path);
    }
    text_add(out, values_quote(&arena, path));
    arena_release(&arena);
}

static void add_value(Text *out, const Node *value, Role role, const char *folder);

/* As [1, 2] or { "a": 1 }. */
static void add_container(Text *out, const Node *container, Role role, const char *folder)
{
    const bool is_object = container->type == NODE_OBJECT;
    const char *padding = is_object ? " " : "";
    bool is_empty = true;
    text_add(out, is_object ? "{" : "[");
    for (const Node *child = container->first; child; child = child->next) {
        if (!child_has_effect(child, role)) {
            continue;
        }
        text_add(out, is_empty ? padding : ", ");
        if (is_object) {
            text_add_json(out, child->key);
            text_add(out, ": ");
        }
        add_value(out, child, role_of_child(role, child->key), folder);
        is_empty = false;
    }
    text_add(out, is_empty ? "" : padding);
    text_add(out, is_object ? "}" : "]");
}

static void add_value(Text *out, const Node *value, Role role, const char *folder)
{
    while (value->use) {
        value = value->use;
    }
    if (node_is_container(value)) {
        add_container(out, value, role, folder);
    } else if (strcmp(folder, value->source->folder) != 0 && value_is_path(value, role)) {
        add_path(out, value, folder);
    } else {
        text_add_bytes(out, value->source->text + value->start, value->end - value->start);
    }
}

const char *restate_value(Arena *arena, const Node *value, Role role, const char *folder)
{
    Text text = {0};
    add_value(&text, value, role, folder);
    return arena_take_text(arena, &text);
}
