/* Reads from a glTF file's own JSON what assimp 5.2 leaves out. assimp numbers materials in the
 * order that it meets them, so the two node trees are walked together to pair them up. */
#include "asset/importer/import.h"

#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

static const char strength_extension[] = "KHR_materials_emissive_strength";

#define BRIGHTEST_EMISSION 1e9 /* Far past any exposure, and safe to multiply in floats. */

/* One of the file's top-level lists, which the rest of it refers to by index. */
typedef struct Items {
    const Node **nodes;
    uint32_t count;
} Items;

typedef struct Gltf {
    Items nodes, meshes, materials;
    const Node *scene; /* The one that assimp has read. */
} Gltf;

/* A node or the scene in the JSON, and what assimp made of it. */
typedef struct Pair {
    const Node *json;
    const struct aiNode *node;
} Pair;

static Items index_items(Arena *arena, const Node *root, const char *key)
{
    const Node *list = node_named(root, key);
    Items items = {.nodes = ARENA_NEW(arena, const Node *, list ? list->count : 0)};
    for (const Node *item = node_first(list); item; item = item->next) {
        items.nodes[items.count] = item;
        items.count++;
    }
    return items;
}

/* Null unless `index` is a node that holds a valid one. */
static const Node *item_at(Items items, const Node *index)
{
    double number = 0;
    if (!index || !node_number(index, &number) || number < 0 || number >= items.count) {
        return NULL;
    }
    return items.nodes[(uint32_t)number];
}

/* All of a .gltf file, or the first chunk of a .glb. */
static const char *json_text(Arena *arena, const Text *file)
{
    enum { CHUNK_SIZE_AT = 12, CHUNK_AT = 20 };
    if (file->size < CHUNK_AT || !string_starts_with(file->data, "glTF")) {
        return file->data;
    }
    uint32_t size = 0;
    memcpy(&size, file->data + CHUNK_SIZE_AT, sizeof size);
    return arena_copy(arena, file->data + CHUNK_AT, MIN(size, file->size - CHUNK_AT));
}

static Gltf index_gltf(Arena *arena, const Node *root)
{
    const Items scenes = index_items(arena, root, "scenes");
    const Node *chosen = node_named(root, "scene");
    return (Gltf){
        .nodes = index_items(arena, root, "nodes"),
        .meshes = index_items(arena, root, "meshes"),
        .materials = index_items(arena, root, "materials"),
        .scene = chosen ? item_at(scenes, chosen) : node_first(node_named(root, "scenes")),
    };
}

static void apply_strength(const Node *material, Material *out)
{
    const Node *extension = node_named(node_named(material, "extensions"), strength_extension);
    const Node *strength = node_named(extension, "emissiveStrength");
    double intensity = 1;
    if (strength && node_number(strength, &intensity)) {
        out->emissive_intensity = (float)CLAMP(intensity, 0, BRIGHTEST_EMISSION);
    }
}

/* assimp makes a mesh of each primitive, in their order. */
static void apply_to_materials(const Gltf *gltf, Pair pair, Model *model)
{
    const Node *mesh = item_at(gltf->meshes, node_named(pair.json, "mesh"));
    const Node *primitive = node_first(node_named(mesh, "primitives"));
    for (unsigned i = 0; primitive && i < pair.node->mNumMeshes; i++) {
        const unsigned mesh_index = pair.node->mMeshes[i];
        if (mesh_index < model->meshes.count) {
            const uint32_t material_index = model->meshes.items[mesh_index].material;
            const Node *material = item_at(gltf->materials, node_named(primitive, "material"));
            apply_strength(material, &model->materials.items[material_index].material);
        }
        primitive = primitive->next;
    }
}

/* assimp's root is the scene's only node, or else one that it adds to stand for the scene. */
static const Node *json_of_root(const Gltf *gltf)
{
    const Node *tops = node_named(gltf->scene, "nodes");
    return tops && tops->count == 1 ? item_at(gltf->nodes, tops->first) : gltf->scene;
}

static void walk_trees(const Gltf *gltf, Import *import)
{
    ARRAY(Pair) queue = {0};
    ARRAY_PUSH(queue, (Pair){.json = json_of_root(gltf), .node = import->scene->mRootNode});
    for (size_t next = 0; next < queue.count; next++) {
        const Pair pair = queue.items[next];
        apply_to_materials(gltf, pair, import->model);
        const char *children_key = pair.json == gltf->scene ? "nodes" : "children";
        const Node *child = node_first(node_named(pair.json, children_key));
        for (unsigned i = 0; child && i < pair.node->mNumChildren; i++) {
            const Pair inner = {.json = item_at(gltf->nodes, child),
                                .node = pair.node->mChildren[i]};
            ARRAY_PUSH(queue, inner);
            child = child->next;
        }
    }
    free(queue.items);
}

void import_gltf_extensions(Import *import)
{
    Arena arena = {0};
    const char *text = json_text(&arena, &import->file);
    if (strstr(text, strength_extension)) { /* Most files are spared the parse. */
        const Gltf gltf = index_gltf(&arena, json_try(&arena, "", text));
        walk_trees(&gltf, import);
    }
    arena_release(&arena);
}
