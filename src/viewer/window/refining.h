/* Traces the window's picture a little more at each frame, once that has stopped changing. */
#ifndef VIEWER_WINDOW_REFINING_H
#define VIEWER_WINDOW_REFINING_H

#include "render/renderer.h"

/* Zeroed to start. */
typedef struct Refining {
    double drawn_at;
    uint32_t shown_samples; /* 0 while the fixed frame shows. */
    uint32_t showings;      /* How often a traced picture has been shown. */
    bool has_failed;        /* It does not try again until the picture changes. */
} Refining;

/* Call after each fixed frame. If the samples so far still hold, they replace it at once. */
bool refining_restart(Refining *refining, Renderer *renderer, Error *error);

bool refining_is_due(const Refining *refining, const Renderer *renderer); /* There is more to do. */

/* For a frame in which the picture has not changed. */
bool refining_advance(Refining *refining, Renderer *renderer, const Gpu *gpu, Error *error);

#endif
