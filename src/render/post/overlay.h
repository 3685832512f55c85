/* Puts the picture in a window, with the selection's outline and the panels over it. */
#ifndef RENDER_POST_OVERLAY_H
#define RENDER_POST_OVERLAY_H

#include "asset/picture.h"
#include "render/pass.h"

typedef struct OverlayVertex {
    float x, y, u, v;
    uint32_t color;
} OverlayVertex;

typedef struct OverlayCommand {
    GpuRect clip;
    uint32_t first_index, index_count, base_vertex;
} OverlayCommand;

typedef struct Overlay {
    ARRAY(OverlayVertex) vertices;
    ARRAY(uint16_t) indices;
    ARRAY(OverlayCommand) commands;
    Picture font;          /* Borrowed. */
    uint32_t font_version; /* It changes when the font does. */
    EntityRange outlined;
} Overlay;

typedef struct OverlayPass {
    FrameResource font, no_selection;
} OverlayPass;

typedef struct WindowImage {
    GpuResource *image;
    uint32_t width, height;
} WindowImage;

/* A window may have no frame yet, so these do not read the context's. */

/* Uploading the font may submit, so this goes before the other passes for a window's image. */
void overlay_prepare(OverlayPass *pass, const PassContext *context, const Overlay *overlay);

/* `picture` is as large as the window, and so is the mask `selection`. Each may be null. */
void overlay_draw(OverlayPass *pass, const PassContext *context, const Overlay *overlay,
                  GpuResource *picture, GpuResource *selection, const WindowImage *window);

#endif
