/* Writes the names and the PATHs of entities and lights. query_find.c reads such names. */
#include "scene/query.h"

/* `copy` counts within one copy of the parent. */
static void add_copy_suffix(Text *out, const Copies *copies, uint32_t copy)
{
    if (copies->grid.record.node) {
        const uint32_t *sides = copies->grid.count;
        const uint32_t row = copy / sides[0];
        text_format(out, "[%u,%u,%u]", copy % sides[0], row % sides[1], row / sides[1]);
    } else if (copies_are_arranged(copies)) {
        text_format(out, "[%u]", copy);
    }
}

/* Its PATH by indices alone. */
static void add_indexed_path(Text *out, const Placement *placement)
{
    if (placement->parent) {
        add_indexed_path(out, placement->parent);
    }
    text_format(out, "%s.%u", placement->parent ? ".children" : "entities", placement->sibling);
}

/* The same as its node's path, without the search that finds an unnamed node's index. */
void placement_add_path(Text *out, const Placement *placement)
{
    if (placement->parent) {
        placement_add_path(out, placement->parent);
    }
    text_add(out, placement->parent ? ".children" : "entities");
    if (placement->name) {
        path_add_name(out, placement->name);
    } else {
        text_format(out, ".%u", placement->sibling);
    }
}

static bool has_copied_ancestor(const Placement *placement)
{
    for (const Placement *above = placement->parent; above; above = above->parent) {
        if (copies_are_arranged(above->copies)) {
            return true;
        }
    }
    return false;
}

/* The parent's name comes first only where that is needed to tell copies apart. */
void entity_add_name(Text *out, const Placement *placement, uint32_t copy)
{
    const uint32_t per_parent = placement->copies->count;
    const bool names_parent = has_copied_ancestor(placement);
    if (names_parent) {
        entity_add_name(out, placement->parent, copy / per_parent);
        text_add(out, "/");
    }
    if (placement->name) {
        text_add(out, placement->name);
    } else if (names_parent) {
        text_format(out, "%u", placement->sibling);
    } else {
        add_indexed_path(out, placement);
    }
    add_copy_suffix(out, placement->copies, copy % per_parent);
}

void light_add_name(Text *out, const Light *light)
{
    const Copies *copies = &light->def->copies;
    text_add(out, light->def->name);
    if (light->def->copies_of_parent > 1) {
        text_format(out, "[%u]", light->copy / copies->count);
    }
    add_copy_suffix(out, copies, light->copy % copies->count);
}
