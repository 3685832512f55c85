/* A scene with its assets and shaders, checked against each other and sorted into batches: all that
 * a renderer needs, as plain data. Needs no device. */
#ifndef STAGE_STAGE_H
#define STAGE_STAGE_H

#include "asset/model.h"
#include "asset/sky.h"
#include "base/store.h"
#include "scene/query.h"
#include "stage/mask.h"
#include "stage/shader_library.h"

enum { MAX_USER_TEXTURES = 8 };

typedef struct UserTexture {
    const char *name;
    const Image *image; /* Null is white. */
} UserTexture;

/* A shader of the user's, with the values that "params" gave it. */
typedef struct UserShader {
    const char *file;     /* Null for none. */
    const Shader *shader; /* One variant, for what it says of Params. */
    const void *params;
    uint32_t params_size, texture_count;
    UserTexture *textures;
} UserShader;

/* A material made ready. Materials with equal values share one. */
typedef struct GpuMaterial {
    uint32_t index;
    Material values; /* Settled. */
    const Image *maps[MAP_COUNT];
    MapSampling sampling[MAP_COUNT];
    float ao_strength;
    uint32_t features;
    UserShader surface, deform;
} GpuMaterial;

/* Entities in a row, each drawn at some of the stage's part transforms. */
typedef struct InstanceRange {
    uint32_t first_entity, entity_count, first_part, part_count;
    const Material *material; /* For its name and source; null for the default. */
    struct InstanceRange *next;
} InstanceRange;

/* One instanced draw. */
typedef struct Batch {
    const Mesh *mesh;
    const GpuMaterial *material;
    const MeshDef *def;
    bool mirrored, casts_shadows;
    bool needs_tree; /* It has parents, model nodes or the player. */
    bool unbounded;  /* Deformed or player-driven: `bounds` is only where it starts. */
    bool disjoint;   /* No two instances can touch, so their order cannot show. */
    Box bounds;      /* In world space, at all times. */
    uint32_t first_instance, instance_count;
    InstanceRange *first_range, *last_range;
} Batch;

typedef struct Stage {
    Shared shared;
    Scene scene;
    Arena arena;
    Store held;             /* The assets and shaders that the rest points at. */
    ShaderLibrary *library; /* Borrowed from the loader. */
    Map shaders, models;    /* By variant, and by MeshDef. */
    ARRAY(GpuMaterial *) looks;
    ARRAY(Batch) batches; /* In drawing order. */
    ARRAY(Mat4) parts;    /* Entity from mesh. The first is the identity. */
    uint32_t instance_count;
    uint64_t layout_key;                      /* Equal when the batches list the same instances. */
    Box bounds, framed_bounds, player_bounds; /* At all times; at time 0; at the start. */
    const Sky *sky;
    UserShader post;
    uint32_t features; /* What the lights and the sky ask of every look. */
    bool needs_hdr, animated;
    bool marks_nans;     /* A surface shader is drawn, whose NaN pixels get a mark. */
    bool is_inspectable; /* Probing it compiles no shader, or there is no window to hold up. */
} Stage;

typedef struct Loader Loader;

/* `shader_folder` may be null. `progress`, if not null, hears of long loads from any thread. */
Loader *loader_create(const char *shader_folder,
                      void (*progress)(const char *label, size_t done, size_t total));
void loader_destroy(Loader *loader); /* After the last of its stages has been drawn. */
ShaderLibrary *loader_shaders(const Loader *loader);
void loader_check_unused(Loader *loader); /* Also load the files of materials that nothing uses. */
/* Later loads also get the shaders that a window draws with, and if `inspects`, that it probes
 * with. */
void loader_prepare_for_window(Loader *loader, bool inspects);

/* The scene that a model stands in when it is opened alone. */
Draft loader_model_scene(Arena *arena, const char *path);

/* Loads a scene, or a model as a scene of its own, reusing what earlier loads made. Returns a
 * reference, or null after errors. `watch` gets the files that mattered. It and `mask` may be null.
 */
const Stage *loader_load(Loader *loader, const DocumentDesc *desc, const Mask *mask, Watch *watch,
                         Diagnostics *diagnostics);

/* A new reference to the shader as it was at load, if the stage needed it then. */
const Shader *stage_shader(const Stage *stage, Variant variant, Error *error);
const Model *stage_model(const Stage *stage, const MeshDef *def); /* Null for a shape. */

/* A named camera of the scene or of a model in it; null names the scene's own. */
bool stage_camera(const Stage *stage, const char *name, Camera *out, Error *error);

/* The variants that draw a batch's colour and its shadow.  */
Variant batch_vertex_variant(const Batch *batch, bool needs_uv);
Variant batch_pixel_variant(const Stage *stage, const Batch *batch, Program program);
Program stage_color_program(const Stage *stage);
float look_displacement(const GpuMaterial *look); /* How far its height map can move a vertex. */
bool look_cuts_out(const GpuMaterial *look);
bool batch_is_large(const Batch *batch); /* It is culled on the GPU. */

#endif
