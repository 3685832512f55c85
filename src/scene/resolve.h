/* The steps that turn a document into a scene. Private to this folder. */
#ifndef SCENE_RESOLVE_H
#define SCENE_RESOLVE_H

#include "scene/scene.h"

typedef struct Resolver {
    Reader reader;
    Diagnostics *diagnostics;
    Arena *arena;
    Scene *scene;
    Map meshes, materials, sibling_names;
    const MeshDef *shapes[MESH_FILE]; /* The default of each shape, once used. */
    uint64_t entity_count;
} Resolver;

void resolve_meshes(Resolver *resolver);
const MeshDef *resolve_mesh_choice(Resolver *resolver, const Node *node);

void resolve_materials(Resolver *resolver);
const Material *resolve_material_choice(Resolver *resolver, const Node *node);
void resolve_material(Resolver *resolver, const Node *node, Material *out);

void resolve_entities(Resolver *resolver);
void resolve_lights(Resolver *resolver);

/* Derives the count of copies, and checks that one way of copying at most is given. */
void resolve_copies(Resolver *resolver, const Node *owner, Copies *copies);
void resolve_unique_name(Resolver *resolver, const Node *item, const char *name);

/* Of two keys that exclude each other, whether `second` holds. The later file's wins; both in one
 * file is an error. */
bool resolve_either(Resolver *resolver, const Node *object, const char *first, const char *second);

#endif
