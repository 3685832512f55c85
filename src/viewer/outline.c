#include "viewer/outline.h"

#include <stdlib.h>
#include <string.h>

/* What the map of folding points at. */
static const bool opened = true;
static const bool folded = false;

static const char *const folder_titles[ITEM_KIND_COUNT] = {
    [ITEM_CAMERA] = "Cameras",     [ITEM_LIGHT] = "Lights", [ITEM_ENTITY] = "Entities",
    [ITEM_MATERIAL] = "Materials", [ITEM_MESH] = "Meshes",  [ITEM_FILE] = "Includes",
};

typedef struct Lister {
    Outline *outline;
    uint32_t depth; /* For the items that are visited. */
    size_t visited;
    bool is_open;
} Lister;

static uint64_t folder_key(ItemKind kind)
{
    return hash_string(ITEM_KIND_COUNT, folder_titles[kind]);
}

static bool is_open(const Outline *outline, uint64_t key, bool at_first)
{
    const bool *chosen = map_get(&outline->folding, key);
    return chosen ? *chosen : at_first;
}

/* Returns whether its children are to be listed. */
static bool add_row(Outline *outline, const Item *item, uint32_t depth, bool has_children)
{
    const OutlineRow row = {.item = *item,
                            .depth = depth,
                            .has_children = has_children,
                            .is_open = has_children && is_open(outline, item_key(item), false)};
    ARRAY_PUSH(outline->rows, row);
    return row.is_open;
}

static bool has_name(const ModelNode *node)
{
    return node->name && node->name[0] != '\0';
}

enum { NO_NODE = 0 }; /* As a child or a sibling, which the root never is. */

/* A model lists only each node's parent. */
typedef struct NodeLinks {
    uint32_t first_child, next_sibling;
    uint32_t depth_below; /* That of its children's rows. */
} NodeLinks;

/* The node after this one and all that is under it. */
static uint32_t node_after(const Model *model, const NodeLinks *links, uint32_t node)
{
    while (node != NO_NODE && links[node].next_sibling == NO_NODE) {
        node = model->nodes.items[node].parent;
    }
    return links[node].next_sibling;
}

/* A node that has no name cannot be changed, so its children stand in its place. So do those of a
 * root that only holds them, which the entity's own row stands for. */
static void list_parts(Outline *outline, const Placement *placement, const Model *model,
                       uint32_t depth)
{
    NodeLinks *links = NEW(NodeLinks, model->nodes.count);
    for (uint32_t node = (uint32_t)model->nodes.count - 1; node > 0; node--) {
        NodeLinks *parent = &links[model->nodes.items[node].parent];
        links[node].next_sibling = parent->first_child;
        parent->first_child = node;
    }
    uint32_t node = 0;
    do {
        const ModelNode *own = &model->nodes.items[node];
        const uint32_t own_depth = node == 0 ? depth : links[own->parent].depth_below;
        bool enters = links[node].first_child != NO_NODE;
        links[node].depth_below = own_depth;
        const bool is_bare_root = node == 0 && own->mesh_count == 0;
        if (has_name(own) && !is_bare_root) {
            const Item item = item_of_part(placement, model, node);
            enters = add_row(outline, &item, own_depth, enters);
            links[node].depth_below++;
        }
        node = enters ? links[node].first_child : node_after(model, links, node);
    } while (node != NO_NODE);
    free(links);
}

static bool is_model(const Placement *placement)
{
    return placement->mesh && placement->mesh->form == MESH_FILE;
}

static void list_entities(Outline *outline, const Stage *stage, size_t first, size_t end,
                          uint32_t depth)
{
    size_t index = first;
    while (index < end) {
        const Placement *placement = stage->scene.placements.items[index];
        const size_t next = index + 1 + placement->descendants;
        const Item item = item_of_entity(placement);
        if (add_row(outline, &item, depth, placement->descendants > 0 || is_model(placement))) {
            const Model *model = stage_model(stage, placement->mesh);
            if (model && model->nodes.count > 0) {
                list_parts(outline, placement, model, depth + 1);
            }
            list_entities(outline, stage, index + 1, next, depth + 1);
        }
        index = next;
    }
}

static void list_item(void *context, const Item *item)
{
    Lister *lister = context;
    lister->visited++;
    if (lister->is_open) {
        const bool has_children = false;
        add_row(lister->outline, item, lister->depth, has_children);
    }
}

/* One that is empty is left out, unless it is where things are dragged to. */
static void list_folder(Outline *outline, const Stage *stage, ItemKind kind)
{
    const OutlineRow folder = {.item.kind = kind,
                               .title = folder_titles[kind],
                               .has_children = true,
                               .is_open = is_open(outline, folder_key(kind), true)};
    const size_t index = ARRAY_PUSH(outline->rows, folder);
    Lister lister = {.outline = outline, .depth = 1, .is_open = folder.is_open};
    items_visit(stage, kind, list_item, &lister);
    if (kind == ITEM_ENTITY && folder.is_open) {
        list_entities(outline, stage, 0, stage->scene.placements.count, 1);
    }
    if (lister.visited == 0 && kind != ITEM_ENTITY) {
        outline->rows.count = index;
    }
}

bool outline_matches(const Item *item, const char *search)
{
    if (!strchr(search, '.')) {
        return string_contains(item_label(item), search);
    }
    Text path = {0};
    item_add_path(&path, item);
    const bool matches =
        string_contains(path.data, search) || string_contains(item_label(item), search);
    text_release(&path);
    return matches;
}

static void list_if_matching(void *context, const Item *item)
{
    Outline *outline = context;
    if (outline_matches(item, outline->search)) {
        ARRAY_PUSH(outline->rows, (OutlineRow){.item = *item});
    }
}

/* `barren` is the set of models that have no such part, each of which is searched only once. */
static void list_matching_parts(Outline *outline, const Placement *placement, const Model *model,
                                Map *barren)
{
    if (!model || map_get(barren, hash_pointer(model))) {
        return;
    }
    const size_t count_before = outline->rows.count;
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const ModelNode *node = &model->nodes.items[i];
        if (has_name(node) && string_contains(node->name, outline->search)) {
            ARRAY_PUSH(outline->rows, (OutlineRow){.item = item_of_part(placement, model, i)});
        }
    }
    if (outline->rows.count == count_before) {
        map_put(barren, hash_pointer(model), model);
    }
}

static void list_matches(Outline *outline, const Stage *stage)
{
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        items_visit(stage, kind, list_if_matching, outline);
    }
    Map barren = {0};
    for (size_t i = 0; i < stage->scene.placements.count; i++) {
        const Placement *placement = stage->scene.placements.items[i];
        const Item item = item_of_entity(placement);
        list_if_matching(outline, &item);
        list_matching_parts(outline, placement, stage_model(stage, placement->mesh), &barren);
    }
    map_release(&barren);
}

void outline_list(Outline *outline, const Stage *stage)
{
    outline->rows.count = 0;
    if (outline->search[0] != '\0') {
        list_matches(outline, stage);
        return;
    }
    items_visit(stage, ITEM_SETTINGS, list_item, &(Lister){.outline = outline, .is_open = true});
    for (ItemKind kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        if (folder_titles[kind]) {
            list_folder(outline, stage, kind);
        }
    }
}

void outline_release(Outline *outline)
{
    free(outline->rows.items);
    map_release(&outline->folding);
}

void outline_toggle(Outline *outline, const OutlineRow *row)
{
    const uint64_t key = row->title ? folder_key(row->item.kind) : item_key(&row->item);
    map_put(&outline->folding, key, row->is_open ? &folded : &opened);
}

static void open_parts_above(Outline *outline, const Model *model, const Item *part)
{
    uint32_t node = part->model_node;
    while (node != 0) {
        node = model->nodes.items[node].parent;
        const Item above = item_of_part(part->placement, model, node);
        map_put(&outline->folding, item_key(&above), &opened);
    }
}

static bool items_are_one(const Item *a, const Item *b)
{
    return a->kind == b->kind && a->placement == b->placement && item_key(a) == item_key(b);
}

size_t outline_reveal(Outline *outline, const Stage *stage, const Item *item)
{
    const Placement *holder = item->placement;
    if (item->kind == ITEM_PART) {
        open_parts_above(outline, stage_model(stage, holder->mesh), item);
    } else if (holder) {
        holder = holder->parent;
    }
    for (; holder; holder = holder->parent) {
        const Item above = item_of_entity(holder);
        map_put(&outline->folding, item_key(&above), &opened);
    }
    map_put(&outline->folding, folder_key(item->placement ? ITEM_ENTITY : item->kind), &opened);

    outline_list(outline, stage);
    size_t index = 0;
    while (index < outline->rows.count &&
           (outline->rows.items[index].title ||
            !items_are_one(&outline->rows.items[index].item, item))) {
        index++;
    }
    return index;
}
