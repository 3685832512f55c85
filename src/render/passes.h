/* The renderer's state, and the passes of its frame. Private to this folder. */
#ifndef RENDER_PASSES_H
#define RENDER_PASSES_H

#include "render/constants.h"
#include "render/renderer.h"

enum { BLOOM_LEVELS = 6, MAX_OCCLUDING_BATCHES = 4, LOOK_STRIDE = 512 };

/* Resources that are kept from frame to frame, and made again when their description changes. */
typedef enum Kept {
    KEPT_COLOR,
    KEPT_DEPTH,
    KEPT_PICTURE,
    KEPT_LINEAR,
    KEPT_POSTED,
    KEPT_SHADOWS,
    KEPT_IDENTITY,
    KEPT_IDENTITY_DEPTH,
    KEPT_PROBE_TARGET,
    KEPT_SELECTION,
    KEPT_FONT,
    KEPT_WHITE,
    KEPT_BLANK,
    KEPT_ENTITIES,
    KEPT_PARENTS,
    KEPT_LIGHTS,
    KEPT_CLUSTERS,
    KEPT_WORDS,
    KEPT_COUNTS,
    KEPT_DRAWN,
    KEPT_ARGUMENTS,
    KEPT_TALLY,
    KEPT_PYRAMID,
    KEPT_PROBE,
    KEPT_NANS,
    KEPT_HISTORY,
    KEPT_BLOOM = KEPT_HISTORY + MAX_OCCLUDING_BATCHES,
    KEPT_COUNT = KEPT_BLOOM + BLOOM_LEVELS
} Kept;

typedef struct Instance Instance;

struct Renderer {
    Gpu *gpu;
    const Stage *stage;
    ShaderLibrary *library; /* For a window that has no stage yet. */
    Mutex *mutex;           /* Guards `pipelines`. */
    Store pipelines;
    Map stage_pipelines; /* By what was asked for, so that a draw needs no shader lookup. */
    Store uploads;       /* By content. */
    struct {
        GpuResource *resource;
        uint64_t key;
    } kept[KEPT_COUNT];
    GpuResource *entities, *instances, *parts, *looks, *guides;
    double epoch; /* The time at which the rotations in `entities` hold. */
    uint32_t guide_vertex_count, largest_batch;

    /* Of the frame being drawn, or the last one. */
    Shot shot;
    View view;
    GpuBindings bindings;
    GpuTarget target;
    GpuState state;      /* The target's format and samples. */
    GpuResource *result; /* Null before the first frame. */
    bool hdr;
    FrameCounts counts;
    Error error;
};

/* The formats and samples that a stage is drawn with. */
GpuState target_state(Gpu *gpu, const Stage *stage, bool hdr);

GpuResource *keep_target(Renderer *renderer, Kept which, const GpuTextureDesc *desc);
GpuResource *keep_buffer(Renderer *renderer, Kept which, const char *label, GpuFormat format,
                         uint64_t size); /* Writable. */
GpuResource *resident_bytes(Renderer *renderer, uint64_t key, const GpuBufferDesc *desc,
                            const void *bytes);
GpuResource *resident_image(Renderer *renderer, const Image *image); /* Null gives white. */
/* Indices, then vertices: Mesa 22 ignores an index buffer's offset in an indirect draw. */
GpuResource *resident_mesh(Renderer *renderer, const Mesh *mesh);
void bind_user_shader(Renderer *renderer, const UserShader *user, Variant variant,
                      GpuUserBindings *out);

typedef struct PipelineRequest {
    const char *label;
    Variant first, pixel; /* `first` is the vertex or compute shader. */
    bool no_pixel;
    const GpuAttribute *attributes;
    GpuState state;
} PipelineRequest;

/* Borrowed. Null after a failure, which is kept in the renderer's error. */
const GpuPipeline *find_pipeline(Renderer *renderer, const PipelineRequest *request);
const GpuPipeline *build_pipeline(Renderer *renderer, const Stage *stage, ShaderLibrary *library,
                                  const PipelineRequest *request, Error *error);
void run_compute(Renderer *renderer, Variant variant, const GpuBindings *bindings, uint32_t x,
                 uint32_t y);
void draw_screen(Renderer *renderer, Variant pixel, GpuState state, const GpuTarget *target,
                 const GpuBindings *bindings);
bool renderer_result(Renderer *renderer, Error *error); /* Hands over any failure so far. */

/* One drawing of the scene's meshes: for the picture, a shadow, or a question. */
typedef struct MeshPass {
    const View *view;
    GpuTarget target;
    GpuState state;
    Program program;
    bool shadow;
    const GpuMaterial *bound_look;
    GpuBindings bindings;
} MeshPass;

GpuSlice view_constants(Renderer *renderer, const View *view);
PipelineRequest mesh_request(const Stage *stage, const MeshPass *pass, const Batch *batch);
/* Fills in all but which instances to draw. */
GpuDraw mesh_draw(Renderer *renderer, MeshPass *pass, const Batch *batch,
                  const PipelineRequest *request);
/* `occluders` counts the batches that built a depth pyramid. It is null but in the picture. */
void draw_batch(Renderer *renderer, MeshPass *pass, const Batch *batch, uint32_t *occluders);
void draw_large_batch(Renderer *renderer, MeshPass *pass, const Batch *batch, uint32_t *occluders);
MeshPass color_pass(Renderer *renderer);

void pass_bind_scene(Renderer *renderer);
void pass_parents(Renderer *renderer);
void pass_shadows(Renderer *renderer, LightConstants *lights);
void pass_lights(Renderer *renderer, bool inspecting);
void pass_opaque(Renderer *renderer, bool depth_tested);
void pass_sky(Renderer *renderer);
void pass_transparent(Renderer *renderer);
void pass_guides(Renderer *renderer);
void pass_finish(Renderer *renderer);

/* What is drawn at one pixel of the last frame; null for nothing. */
bool find_look_at(Renderer *renderer, GpuRect pixel, const GpuMaterial **out, Error *error);

void upload_entities(Renderer *renderer, double epoch);
void upload_guides(Renderer *renderer);
Vec3 background_color(const Scene *scene);

#endif
