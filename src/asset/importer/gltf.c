/* Reads from a glTF file's own JSON what assimp 5.2 leaves out. assimp numbers materials in the
 * order that it meets them, so the two node trees are walked together to pair them up. */
#include "asset/importer/import.h"

#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

static const char strength_extension[] = "KHR_materials_emissive_strength";

typedef struct Items {
    const Node **nodes;
    uint32_t count;
} Items;

static Items index_items(Arena *arena, const Node *root, const char *key)
{
    const Node *list = node_named(root, key);
    Items items = {ARENA_NEW(arena, const Node *, list ? list->count : 0), 0};
    for (const Node *item = node_first(list); item; item = item->next) {
        items.nodes[items.count++] = item;
    }
    return items;
}

static const Node *item_at(Items items, const Node *index)
{
    double at = 0;
    return index && node_number(index, &at) && at >= 0 && at < items.count
               ? items.nodes[(uint32_t)at]
               : NULL;
}

static const char *json_chunk(Arena *arena, const Text *file)
{
    enum { SIZE_AT = 12, JSON_AT = 20 };
    if (file->size < JSON_AT || memcmp(file->data, "glTF", 4) != 0) {
        return file->data;
    }
    uint32_t size = 0;
    memcpy(&size, file->data + SIZE_AT, sizeof size);
    return arena_copy(arena, file->data + JSON_AT, MIN(size, file->size - JSON_AT));
}

void import_gltf_extensions(Import *import)
{
    Arena arena = {0};
    const char *json = json_chunk(&arena, &import->file);
    const Node *root = strstr(json, strength_extension) ? json_try(&arena, "", json) : NULL;
    const Items nodes = index_items(&arena, root, "nodes"),
                meshes = index_items(&arena, root, "meshes");
    const Items materials = index_items(&arena, root, "materials"),
                scenes = index_items(&arena, root, "scenes");
    const Node *chosen = node_named(root, "scene");
    const Node *scene =
                   item_at(scenes, chosen ? chosen : &(Node){.type = NODE_STRING, .string = "0"}),
               *tops = node_named(scene, "nodes");

    typedef struct Pair {
        const Node *json;
        const struct aiNode *node;
    } Pair;
    ARRAY(Pair) queue = {0};
    ARRAY_PUSH(queue, (Pair){tops && tops->count == 1 ? item_at(nodes, tops->first) : scene,
                             import->scene->mRootNode});
    for (size_t i = 0; i < queue.count; i++) {
        const Pair pair = queue.items[i];
        const Node *primitive =
            node_first(node_named(item_at(meshes, node_named(pair.json, "mesh")), "primitives"));
        for (unsigned m = 0; primitive && m < pair.node->mNumMeshes;
             m++, primitive = primitive->next) {
            const Node *extensions =
                node_named(item_at(materials, node_named(primitive, "material")), "extensions");
            const Node *strength =
                node_named(node_named(extensions, strength_extension), "emissiveStrength");
            double intensity = 1;
            if (strength && node_number(strength, &intensity) &&
                pair.node->mMeshes[m] < import->model->meshes.count) {
                import->model->materials
                    .items[import->model->meshes.items[pair.node->mMeshes[m]].material]
                    .material.emissive_intensity = (float)CLAMP(intensity, 0, 1e9);
            }
        }
        const Node *child =
            node_first(pair.json == scene ? tops : node_named(pair.json, "children"));
        for (unsigned c = 0; child && c < pair.node->mNumChildren; c++, child = child->next) {
            ARRAY_PUSH(queue, (Pair){item_at(nodes, child), pair.node->mChildren[c]});
        }
    }
    free(queue.items);
    arena_release(&arena);
}
