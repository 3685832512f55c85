/* The steps that fill in a frame. Private to this folder; frame.c gives their order. */
#ifndef FRAME_FRAMING_H
#define FRAME_FRAMING_H

#include "frame/frame.h"

/* What every step may read. */
typedef struct Framing {
    const Stage *stage;
    const Scene *scene;
    const Moment *moment;
    const FrameView *camera;
    Brightening brightening;
    const RenderSettings *render; /* These two have the values of the moment. */
    const Environment *environment;
} Framing;

Scenery *scenery_create(const Stage *stage); /* Returns a reference. */
struct MaterialConstants material_constants(const GpuMaterial *material, const Scene *scene);
struct LayerConstants layer_constants(const GpuMaterial *material, const Scene *scene);
BatchTables batch_tables_make(const Stage *stage, const struct MaterialConstants *materials);
void batch_tables_release(BatchTables *tables);
const FrameMaterial *materials_describe_keyed(const Framing *framing, Arena *arena);
MotionTables motion_tables_make(const Stage *stage);
void motion_tables_release(MotionTables *tables);
const struct Timer *motion_read_timers(const MotionTables *tables, const Moment *moment,
                                       Arena *arena);
RigTables rig_tables_make(const Stage *stage, const MotionTables *motion);
struct Transform transform_rows(Mat4 matrix);
GuideLines guides_make_lines(const Scene *scene);

/* The camera's constants, with another view's place and shape. */
FrameView frame_view_make(const View *view, const struct ViewConstants *of_camera);

DrawList list_visible(const Framing *framing);
DrawList list_queue(const DrawList *visible, DrawQueue queue);
DrawList list_casters(const Framing *framing, const View *view);
BlendedList list_blended(const Framing *framing);
void crowd_describe(Scenery *scenery); /* Fills in what it says of the stage's crowd. */
void crowd_cut(FrameData *frame);      /* Fills in the pieces of a blended list that has one. */

/* An instance that is blended or glass. */
typedef struct Sortable {
    float depth; /* Of its mesh's centre. */
    struct Instance instance;
    uint32_t backdrop;
} Sortable;

typedef ARRAY(Sortable) Sortables;

/* A box that holds it, and where that stands in the world. */
Box sortable_box(const Framing *framing, const Sortable *item, Mat4 *world_from_box);
/* These two take a list that has glass, in order of depth. The first mends that order. */
void glass_mend_order(const Framing *framing, const Sortables *list);
void glass_assign_backdrops(const Framing *framing, const Sortables *list);

/* A light that casts shadows, and what its tiles are. */
typedef enum ShadowShape { SHADOW_NONE, SHADOW_CASCADED, SHADOW_SPOT, SHADOW_CUBE } ShadowShape;

ShadowShape shadow_shape(const Light *light);
uint32_t shadow_tile_count(ShadowShape shape);

/* As if its colour and intensity were 1. Their product goes in `color`. */
struct GpuLight light_describe_white(const Framing *framing, const Light *written, Vec3 origin,
                                     Vec3 *color);
FrameLights lights_describe(const Framing *framing);
void shadows_describe(const Framing *framing, FrameData *frame); /* After its lights. */
/* These two are for a stage that is traced. The second comes after the frame's lights and finish.
 */
void tracing_hash_scenery(Scenery *scenery);
FrameTrace tracing_describe(const Framing *framing, const Shot *shot, const FrameData *frame);

/* What is hashed of a stage, for shadows and for tracing. */
uint64_t scenery_hash_placing(const Scenery *scenery); /* Where its instances stand, and bend. */
uint64_t scenery_hash_material(uint64_t seed, const Scenery *scenery, const GpuMaterial *material);

float shadow_position_error(const View *camera, Sphere scene); /* The rounding to allow for. */

uint64_t shadow_hash_casters(const Scenery *scenery);
bool shadow_casters_move(const ShadowView *shadow);
uint64_t shadow_key(const FrameData *frame, const ShadowView *shadow);

/* Sets the place, the size and the planes of a directional light's view, which is already aimed. */
void cascade_fit(const View *camera, Sphere scene, uint32_t cascade, View *view);
/* If not, it covers the whole scene. */
bool cascade_follows_camera(const View *camera, Sphere scene, uint32_t cascade);
/* `finer` is the cascade before it, or null. */
struct CullRegion cascade_region(const View *camera, const View *cascade, const View *finer,
                                 Sphere scene);

#endif
