/* A checked scene as plain data: a flat entity array, lights, materials and settings. */
#ifndef SCENE_SCENE_H
#define SCENE_SCENE_H

#include "format/format.h"
#include "format/track.h"
#include "scene/document.h"
#include "scene/entity.h"

/* What few entities ask of their models. */
typedef struct ModelOptions {
    const char *variant; /* Or null. */
    bool has_lights;
    float light_limit;              /* 0 for none. */
    const Track *light_limit_track; /* Or null. */
    const Animation *animation;     /* Null for the rest pose. */
    const Animation *walk;          /* The player's, or null. */
} ModelOptions;

/* The keyed values of an entity. Any of them may be null. */
typedef struct EntityTracks {
    const Track *position, *rotation, *scale, *tint;
    const Track *spread;     /* Its grid's spacing, its ring's radius or its scatter's size. */
    bool is_tinted_by_group; /* One above it passes on a keyed tint. */
} EntityTracks;

/* One entity as written, and the range of the array that its copies fill. Copy c belongs to the
 * parent's copy c / copies->count. */
typedef struct Placement {
    const Node *node;
    const char *name; /* Null when it has none. */
    const struct Placement *parent;
    uint32_t sibling;     /* Its index among its siblings. */
    uint32_t descendants; /* They follow it in the scene's list. */
    uint32_t first, count;
    const MeshDef *mesh;              /* Null for a group. */
    const Material *material;         /* Null for the default, or for a model's own. */
    const Material *material_changes; /* For a model; each has the name of what it changes. */
    const PartDef *parts;
    uint32_t material_change_count, part_count;
    const struct ModelOptions *model_options; /* Null if it asks for none. */
    const Copies *copies;                     /* Never null. */
    Entity local;                             /* Before copying, and at its first keys. */
    const EntityTracks *tracks;               /* Null if its Entity holds all there is to know. */
    uint32_t first_extra;                     /* If it has the expansion's extras. */
    double exact_spin[3];               /* As written: a float's error would add up over time. */
    bool visible, cast_shadows, framed; /* With the parents' taken in, as are the rest. */
    bool spins, follows_player;
    bool follows_keys;  /* Its place in the world does. */
    bool clocks_differ; /* Between its copies. */
} Placement;

static inline bool placement_has_extras(const Placement *placement)
{
    return placement->clocks_differ || (placement->tracks && placement->tracks->spread);
}

/* One copy of a light as written. Its position and its aim are in its parent's space.
 * Where it is keyed, light_at_time gives the values of a moment. */
typedef struct Light {
    const LightDef *def;
    uint32_t copy;           /* Among those of `def`. */
    uint32_t parent, target; /* Entities, or NO_ENTITY. */
    bool aims_at_point, casts_shadows;
    Vec3 position, direction, target_point;
    Vec3 across;                  /* Along an area light's width, unless it is aimed. */
    Vec3 color;                   /* Linear, times intensity. */
    const struct ModelLamp *lamp; /* Null unless it is a model's own. It is src/stage's. */
} Light;

/* It never changes once it is made. All that it points at lives as long as it does. */
typedef struct Scene {
    Document document;
    SceneFile file;        /* Holds the camera and the render, environment and guide settings. */
    bool raw;              /* No sRGB decoding or encoding. */
    ARRAY(Camera) cameras; /* The named ones. */
    ARRAY(const MeshDef *) meshes; /* The named ones. */
    ARRAY(Material *) materials;   /* The named ones. */
    ARRAY(Placement *) placements; /* As written, each before its children. */
    ARRAY(Placement *) ranges;     /* The same, in the order of the entity array. */
    ARRAY(Light) lights;
    ARRAY(Test) tests;
    const Expansion *expansion;
    bool has_keyed_entities;
    const Placement *player; /* Or null. */
    Player player_settings;
} Scene;

/* Returns whether the scene is whole. Release it either way; its document's watch then lists the
 * files that mattered. `earlier` is reused if it fits, and may be null. */
bool scene_init(Scene *scene, const DocumentDesc *desc, const Expansion *earlier,
                Diagnostics *diagnostics);
/* Stops before the expansion. Returns whether there was a tree to read; what has errors in it is
 * then read as far as it can be. */
bool scene_init_unexpanded(Scene *scene, const DocumentDesc *desc, Diagnostics *diagnostics);
void scene_release(Scene *scene);

/* Fills in the defaults that depend on other fields, and on the mesh that it is drawn on.
 * `map_bits` has the bit of each MapKind that a model supplies. */
Material material_settle(Material material, uint32_t map_bits, bool vertex_colors);
Material material_settle_alone(const Material *material); /* As on a mesh that supplies nothing. */
/* For a settled one. What follows from a keyed value follows it. */
void material_set_time(Material *material, double time, bool raw);

/* With each keyed value at the least, or the most, that it ever is. */
Material material_at_least(const Material *material);
Material material_at_most(const Material *material);

/* At any time. An index and a specular tint are not layers: most exporters write them, so plain pbr
 * has them. */
bool material_has_layers(const Material *material);
float material_opacity(const Material *material); /* With the fourth component of its diffuse. */

/* The track of the grid's spacing, the ring's radius or the scatter's size; or null. */
const Track *copies_spread_track(const Copies *copies);

/* The scene's own, as they are at a time. */
RenderSettings render_at_time(const Scene *scene, double time);
RenderSettings render_at_most(const Scene *scene); /* With each keyed value at its highest. */
Environment environment_at_time(const Scene *scene, double time);

#endif
