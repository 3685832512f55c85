/* The steps that build a stage from a scene. Private to this folder. */
#ifndef STAGE_STAGING_H
#define STAGE_STAGING_H

#include "stage/stage.h"

struct Loader {
    ShaderLibrary *shaders;
    Store assets;
    const Expansion *expansion;
    bool thorough, serves_window, inspects;
    bool has_own_shaders; /* The user gave a copy of the built-in ones. */
    void (*progress)(const char *label, size_t done, size_t total);
};

typedef struct ImageRequest {
    ImageSource source;
    bool srgb;
    bool optional;    /* A model named it, so its loss is only a warning. */
    const Node *node; /* Where to report. */
    const Image **out;
} ImageRequest;

typedef struct Staging {
    Loader *loader;
    Stage *stage;
    Scene *scene;
    Watch *watch;
    Diagnostics *diagnostics;
    Map looks, missing_shaders;
    ARRAY(ImageRequest) images;
} Staging;

/* Makes the stage an owner of `object`, and returns it. */
const void *staging_hold(Staging *staging, const void *object);

const Mesh *staging_shape(Staging *staging, const MeshDef *def);
const Mesh *staging_levels(Staging *staging, const Mesh *mesh, const MeshDef *def);
const Model *staging_model(Staging *staging, const MeshDef *def); /* Null after an error. */
void staging_load_images(Staging *staging); /* Fills in every request so far. */
void staging_sky(Staging *staging);

/* `from_model` supplies maps, and may be null; `node` is where their faults are reported. */
const GpuMaterial *staging_look(Staging *staging, const Material *material,
                                const ModelMaterial *from_model, const Mesh *mesh,
                                const Node *node);
void staging_batches(Staging *staging);
void staging_shaders(Staging *staging);

/* One mesh of a model with one look, at some of the stage's part transforms. */
typedef struct Primitive {
    const Mesh *mesh;
    const GpuMaterial *look;
    const Material *material;
    bool mirrored;
    uint32_t first_part, part_count;
    Box bounds; /* In the entity's space. */
    float reach;
} Primitive;

typedef struct Primitives {
    Primitive *items;
    size_t count;
} Primitives;

/* The model as this entity dresses it. Lives in the stage's arena. */
Primitives staging_dress_model(Staging *staging, const Model *model, const Placement *placement);
Mat4 model_fit(const Model *model, const MeshDef *def); /* Entity from model. */

#endif
