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

/* Which backdrop each part of the picture has reached, in a coarse grid. Zeroed to start. */
enum { OVERLAP_CELLS = 32 };
typedef struct Overlaps {
    uint32_t backdrops[OVERLAP_CELLS][OVERLAP_CELLS];
} Overlaps;

/* Notes the next thing that is drawn, and returns how many backdrops must be copied before it. */
uint32_t overlaps_add(Overlaps *overlaps, const View *view, Box bounds, Mat4 world_from_mesh,
                      bool is_glass);

/* A light that casts shadows, and what its tiles are. */
typedef enum ShadowShape { SHADOW_NONE, SHADOW_CASCADED, SHADOW_SPOT, SHADOW_CUBE } ShadowShape;

ShadowShape shadow_shape(const Light *light);
uint32_t shadow_tile_count(ShadowShape shape);

FrameLights lights_describe(const Framing *framing);
void shadows_describe(const Framing *framing, const FrameLights *lights, FrameShadows *out);

/* Sets the place, the size and the planes of a directional light's view, which is already aimed. */
void cascade_fit(const View *camera, Sphere scene, uint32_t cascade, View *view);

#endif
