/* The steps that turn a document into a scene. Private to this folder.
 *
 * Each reads its part through the field tables, fills in what is derived, and checks what the
 * tables cannot. It reports a fault and goes on, so it has to bear with parts that were read badly.
 */
#ifndef SCENE_RESOLVE_H
#define SCENE_RESOLVE_H

#include "scene/query.h"
#include "syntax/suggest.h"

typedef struct Resolver {
    Reader reader;
    Diagnostics *diagnostics;
    Arena *arena; /* The document's. */
    Scene *scene;
    Map meshes, materials;                   /* By name. */
    Map sibling_names;                       /* By list and name. */
    NameIndex names;                         /* Of entities, once they are all read. */
    const MeshDef *shapes[MESH_SHAPE_COUNT]; /* The default of each shape, once used. */
    uint64_t entity_count;                   /* It stops growing once it is past the limit. */
} Resolver;

/* The steps, in their order. Each may use what those before it have made. */
void resolve_settings(Resolver *resolver); /* The top level, cameras and the environment. */
void resolve_meshes(Resolver *resolver);
void resolve_materials(Resolver *resolver);
void resolve_entities(Resolver *resolver);
void resolve_lights(Resolver *resolver);
void resolve_camera_mounts(Resolver *resolver);
void resolve_tests(Resolver *resolver);

/* A choice is a name, or an object written in place. Null for a null node or an unknown name. */
const MeshDef *resolve_mesh_choice(Resolver *resolver, const Node *node);
const Material *resolve_material_choice(Resolver *resolver, const Node *node);

void resolve_material(Resolver *resolver, const Node *node, Material *out); /* Written in place. */
void resolve_inline_mesh(Resolver *resolver, MeshDef *mesh); /* Fills in its data and its key. */

/* Derives the count of copies, and checks that one way of copying at most is given. */
void resolve_copies(Resolver *resolver, const Node *owner, Copies *copies);

/* Warns if the track, which may be null, is of a value that "vary" replaces. */
void resolve_warn_of_varied_track(Resolver *resolver, const Copies *copies, VaryKey key,
                                  const Track *track);

/* Fills in what a placement that has its parent and its copies says of time. */
void resolve_entity_motion(Resolver *resolver, const EntityDef *def, Placement *placement);
const Animation *resolve_animation(Resolver *resolver, const Node *node); /* Null for null. */

/* So that what has no parent is made once. */
#define NO_ENTITIES ((EntityRange){.first = NO_ENTITY, .count = 1})

/* These report a name that fits no entity, or several. The second wants a single copy, too. */
EntityRange resolve_entity_name(Resolver *resolver, const Node *name);
uint32_t resolve_one_entity(Resolver *resolver, const Node *name);

/* Reports a name that an earlier item of the same list has. Accepts a null name. */
void resolve_unique_name(Resolver *resolver, const Node *item, const char *name);

/* Of two keys that exclude each other, whether `second` holds. The later file's wins; both in one
 * file is an error. */
bool resolve_either(Resolver *resolver, const Node *object, const char *first, const char *second);

/* Whether a message would be shown, and so is worth a search for what was meant. */
bool resolve_has_room_for_hint(const Resolver *resolver);

#endif
