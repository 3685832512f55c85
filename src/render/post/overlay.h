/* Puts the picture in a window, with the selection's outline and the panels over it. */
#ifndef RENDER_POST_OVERLAY_H
#define RENDER_POST_OVERLAY_H

#include "asset/picture.h"
#include "render/pass.h"

typedef struct OverlayVertex {
    float x, y, u, v;
    uint32_t color;
} OverlayVertex;

/* What the panels' triangles take their texels from. */
typedef enum OverlayImageKind {
    OVERLAY_FONT,
    OVERLAY_THUMBNAILS,
    OVERLAY_IMAGE_COUNT
} OverlayImageKind;

typedef struct OverlayImage {
    Picture picture;  /* Borrowed. It may be empty while no command uses it. */
    uint32_t version; /* It changes when the pixels do. */
} OverlayImage;

typedef struct OverlayCommand {
    GpuRect clip;
    uint32_t first_index, index_count, base_vertex;
    OverlayImageKind image;
} OverlayCommand;

typedef struct Outlined {
    EntityRange entities;
    bool is_one_part; /* Of one entity's model. */
    uint32_t part;    /* Then its index, as an InstanceRange counts them. */
} Outlined;

typedef struct Overlay {
    ARRAY(OverlayVertex) vertices;
    ARRAY(uint16_t) indices;
    ARRAY(OverlayCommand) commands;
    OverlayImage images[OVERLAY_IMAGE_COUNT];
    GpuRect picture_area; /* Of the window. The panels cover the rest. */
    ARRAY(Outlined) outlined;
} Overlay;

typedef struct OverlayPass {
    FrameResource images[OVERLAY_IMAGE_COUNT], no_selection;
} OverlayPass;

typedef struct WindowImage {
    GpuResource *image;
    uint32_t width, height;
} WindowImage;

/* A window may have no frame yet, so these do not read the context's. */

/* Uploading an image may submit, so this goes before the other passes for a window's image. */
void overlay_prepare(OverlayPass *pass, const PassContext *context, const Overlay *overlay);

/* `picture` is stretched over its area. The mask `selection` has its size. Each may be null. */
void overlay_draw(OverlayPass *pass, const PassContext *context, const Overlay *overlay,
                  GpuResource *picture, GpuResource *selection, const WindowImage *window);

#endif
