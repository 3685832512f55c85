/* What can be done with a tree of values. resolving.c makes one. */
#include "studio/values/resolved.h"

void resolved_release(ResolvedTree *tree)
{
    arena_release(&tree->arena);
    *tree = (ResolvedTree){0};
}

Resolved *resolved_append(Arena *arena, Resolved *group, Resolved child)
{
    Resolved *added = ARENA_NEW(arena, Resolved, 1);
    *added = child;
    if (group->last) {
        group->last->next = added;
    } else {
        group->first = added;
    }
    group->last = added;
    return added;
}

bool resolved_is_usual(const Resolved *value)
{
    return value->json && strings_are_equal(value->json, value->usual);
}

void resolved_add_step(Text *path, const Resolved *value, size_t index)
{
    if (value->key) {
        path_add_name(path, value->key);
    } else {
        text_format(path, ".%zu", index);
    }
}

void resolved_add_json(Text *out, const Resolved *value)
{
    if (value->json) {
        text_add(out, value->json);
        return;
    }
    text_add(out, value->is_list ? "[" : "{");
    const char *separator = "";
    for (const Resolved *child = value->first; child; child = child->next) {
        if (resolved_is_usual(child)) {
            continue;
        }
        text_add(out, separator);
        if (!value->is_list) {
            text_add_json(out, child->key);
            text_add(out, ": ");
        }
        resolved_add_json(out, child);
        separator = ", ";
    }
    text_add(out, value->is_list ? "]" : "}");
}
