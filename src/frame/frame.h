/* Turns a stage and a moment into FrameData. Needs no device. */
#ifndef FRAME_FRAME_H
#define FRAME_FRAME_H

#include "frame/frame_data.h"
#include "stage/cameras.h"

/* More white for one light, to measure what that gives. Zeroed is none. */
typedef struct Brightening {
    const LightDef *light;
    float intensity;
} Brightening;

/* Which picture of a stage is wanted. */
typedef struct Shot {
    Camera camera;
    uint32_t width, height;
    Moment moment;
    Brightening brightening;
    bool linear; /* Keep linear light, in place of a picture. */
    /* Only this pixel of a traced picture will be read, so only what bears on it is traced. */
    bool is_for_one_pixel;
    uint32_t x, y;
} Shot;

/* The frame keeps the stage alive. If `earlier` is a frame of the same stage, the two share their
 * scenery. It may be null. */
FrameData *frame_create(const Stage *stage, const Shot *shot, const FrameData *earlier);
void frame_destroy(FrameData *frame); /* Accepts null. */

FrameStyle frame_style(const Stage *stage); /* That of any shot which is not linear. */

#endif
