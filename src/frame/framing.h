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
} Framing;

Scenery *scenery_create(const Stage *stage); /* Returns a reference. */
struct MaterialConstants material_constants(const GpuMaterial *material, const Scene *scene);
struct LayerConstants layer_constants(const GpuMaterial *material, const Scene *scene);
GuideLines guides_make_lines(const Scene *scene);

/* The camera's constants, with another view's place and shape. */
FrameView frame_view_make(const View *view, const struct ViewConstants *of_camera);

DrawList list_visible(const Framing *framing);
DrawList list_opaque(const DrawList *visible);
DrawList list_on_top(const DrawList *visible);
DrawList list_casters(const Framing *framing, const View *view);
BlendedList list_blended(const Framing *framing);

/* An instance that is blended or glass. */
typedef struct Sortable {
    float depth; /* Of its mesh's centre. */
    uint32_t batch;
    struct Instance instance;
    uint32_t backdrop;
} Sortable;

typedef ARRAY(Sortable) Sortables;

Mat4 sortable_transform(const Framing *framing, const Sortable *item); /* World from mesh. */
/* These two take a list that has glass, in order of depth. The first mends that order. */
void glass_mend_order(const Framing *framing, const Sortables *list);
void glass_assign_backdrops(const Framing *framing, const Sortables *list);

/* A light that casts shadows, and what its tiles are. */
typedef enum ShadowShape { SHADOW_NONE, SHADOW_CASCADED, SHADOW_SPOT, SHADOW_CUBE } ShadowShape;

ShadowShape shadow_shape(const Light *light);
uint32_t shadow_tile_count(ShadowShape shape);

FrameLights lights_describe(const Framing *framing);
void shadows_describe(const Framing *framing, const FrameLights *lights, FrameShadows *out);

/* Sets the place, the size and the planes of a directional light's view, which is already aimed. */
void cascade_fit(const View *camera, Sphere scene, uint32_t cascade, View *view);

#endif
