/* What a stage draws: batches of instances, each with one mesh and one material. Plain data, which
 * says nothing of the scene that it came from. */
#ifndef STAGE_BATCH_H
#define STAGE_BATCH_H

#include "asset/binding.h"
#include "asset/image.h"
#include "asset/model.h"
#include "format/track.h"
#include "shader/programs.h"

/* docs/shaders.md states these. */
enum { MAX_USER_TEXTURES = 8, MAX_USER_SAMPLERS = 4 };

typedef struct UserTexture {
    const char *name;
    const Image *image; /* Null is white. */
} UserTexture;

/* One scalar or vector of a shader's Params that follows a track. */
typedef struct KeyedParam {
    const Track *track;
    uint32_t offset, components;
    bool is_whole; /* It is rounded to integers. */
    struct KeyedParam *next;
} KeyedParam;

/* A shader of the user's, with the values that "params" gave it. */
typedef struct UserShader {
    const char *file;     /* Null for none. */
    const Shader *shader; /* One variant, for what it says of Params. */
    ParamBlockId block;
    uint8_t *params;
    uint32_t params_size, texture_count;
    UserTexture *textures;
    KeyedParam *keyed_params; /* Or null. */
} UserShader;

/* They run in this order. */
typedef struct PostShaders {
    UserShader *items;
    uint32_t count;
    bool read_data; /* Any of them asks for the depth, the normal or the id at a pixel. */
} PostShaders;

/* A material made ready to draw. Materials with equal values share one. */
typedef struct GpuMaterial {
    uint32_t index;  /* Among the stage's. */
    uint32_t family; /* The index of the first that it can share a draw call with. */
    Material values; /* With every default filled in. */
    const Image *maps[MAP_COUNT];
    MapSampling sampling[MAP_COUNT];
    const ModelMaterial *from_model; /* Which supplies the maps that `values` lacks; or null. */
    bool wants_emissive_map;         /* A model's may be missing. */
    MapKind rare_sampler; /* The map whose sampler the height map and the rare maps share. */
    float ao_strength;
    uint32_t features; /* Those that its shaders need, whatever the lights. */
    /* The first two are compiled together. If there are both, `surface` has the textures. */
    UserShader surface, light, deform;
    bool is_faceted;           /* Its normals follow the faces of a mesh that bends. */
    struct MaterialKeys *keys; /* Null unless a value or a param is keyed. */
} GpuMaterial;

typedef struct MaterialKeys {
    uint32_t index;                  /* Among the stage's keyed materials. */
    Material least, most;            /* That its values ever are. */
    MapSampling unscaled[MAP_COUNT]; /* Before its uv_scale and uv_offset. */
} MaterialKeys;

static inline const Material *material_least(const GpuMaterial *material)
{
    return material->keys ? &material->keys->least : &material->values;
}

static inline const Material *material_most(const GpuMaterial *material)
{
    return material->keys ? &material->keys->most : &material->values;
}

/* These give the values of a moment. What they make for that lives in the arena. */
UserShader user_shader_at_time(Arena *arena, const UserShader *user, double time, bool raw);
GpuMaterial material_at_time(Arena *arena, const GpuMaterial *material, double time, bool raw);

/* A material's own scale and offset apply after whatever transform the model gave. */
MapSampling sampling_scale(MapSampling sampling, const Material *material);

/* Where a mesh stands in an entity. */
typedef struct Part {
    Mat4 entity_from_mesh;
    const char *name;    /* Of a model's node; or null. */
    uint32_t node, mesh; /* That node, and which of its meshes this is. Both are 0 for a shape. */
    /* For one that a pose moves or bends. `entity_from_mesh` then applies after that. */
    const struct Actor *actor; /* Or null, and the next two mean nothing. */
    const struct Bend *bend;   /* Or null. */
    uint32_t bone;             /* The output that carries it, or NO_SLOT. */
    uint32_t side;             /* SIDE_EITHER, or the only one with which it is drawn. */
} Part;

/* Entities in a row, each drawn at some of the stage's part transforms. */
typedef struct InstanceRange {
    uint32_t first_entity, entity_count, first_part, part_count;
    const Material *material; /* For its name and source; null for the default. */
    bool follows_time;        /* Keys or clips move it. */
    bool is_framed;
    struct InstanceRange *next;
} InstanceRange;

/* Where a mesh is in the stage's pools. */
typedef struct PooledMesh {
    uint32_t pool, first_index, first_vertex;
} PooledMesh;

/* The instances of one mesh with one material. */
typedef struct Batch {
    const Mesh *mesh;
    PooledMesh pooled;
    const GpuMaterial *material;
    const MeshDef *def;
    const Binding *binding; /* If it bends; or null. */
    Box mesh_box;           /* Holds the mesh, however it morphs. */
    bool mirrored, casts_shadows;
    bool needs_tree; /* It has parents, model nodes or the player. */
    bool unbounded;  /* Deformed or player-driven: `bounds` is only where it starts. */
    bool is_posed;   /* Its parts have actors, or sides. */
    bool moves;      /* Its shadow may change with the time, or with the player. */
    bool disjoint;   /* No two instances can touch, so their order cannot show. */
    Box bounds;      /* In world space, at all times. */
    uint32_t first_instance, instance_count;
    InstanceRange *first_range, *last_range;
} Batch;

/* In the order that they are drawn. */
typedef enum DrawQueue { QUEUE_OPAQUE, QUEUE_SORTED, QUEUE_ON_TOP } DrawQueue;

bool map_holds_color(MapKind map); /* Its image is in sRGB, unless the scene is raw. */

DrawQueue material_queue(const GpuMaterial *material);
bool material_has_shader(const GpuMaterial *material); /* Any of the user's. */
bool material_moves_vertices(const GpuMaterial *material);
float material_displacement(const GpuMaterial *material); /* How far a height map moves a vertex. */
bool material_cuts_out(const GpuMaterial *material);      /* Its shadow may have holes. */
/* It goes over what is behind it, or is added. */
bool material_blends(const GpuMaterial *material);
bool material_is_glass(const GpuMaterial *material);
bool material_is_sorted(const GpuMaterial *material); /* It shows what is behind it. */
/* It is blended, but some of it may be solid, and must then hide what is behind it. */
bool material_may_be_solid(const GpuMaterial *material);

uint32_t batch_texels(const Batch *batch);        /* Which kinds a sorted one may have. */
bool batch_is_large(const Batch *batch);          /* Even alone, it is worth culling on the GPU. */
bool batch_draws_sides_apart(const Batch *batch); /* It is blended, and its far side goes first. */
bool batch_casts_shadows(const Batch *batch);
uint64_t batch_triangle_count(const Batch *batch); /* In full detail. */

enum { FEWEST_IN_CROWD = 1024 }; /* Of blended instances, for the GPU to sort them. */

/* Equal for batches that one call can draw. */
typedef struct CallKey {
    uint32_t words[7];
} CallKey;

CallKey batch_call_key(const Batch *batch);
bool batches_share_call(const Batch *a, const Batch *b);

uint32_t batch_placing_features(const Batch *batch); /* What a shader needs to place it. */

/* The vertex shader that goes with this pixel program. */
Variant batch_vertex_variant(const Batch *batch, Program pixel_program);
/* Whether it is drawn as filled triangles, and not as their edges, or as lines or points. */
bool batch_shows_faces(const Batch *batch, bool all_are_wireframe);
/* If not, the geometry shader that follows this vertex shader, for a target with these samples. */
Variant batch_geometry_variant(const Batch *batch, Variant vertex, uint32_t samples);
/* `lighting_features` is what the stage's lights and sky ask of every material. */
Variant batch_pixel_variant(const Batch *batch, Program program, uint32_t lighting_features);

#endif
