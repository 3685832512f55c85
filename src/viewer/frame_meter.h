/* What the window's frames cost, for its title and its status bar. */
#ifndef VIEWER_FRAME_METER_H
#define VIEWER_FRAME_METER_H

#include "render/renderer.h"

typedef struct FrameMeter {
    float frame_ms; /* A running average; 0 before the first frame. */
    /* Of the last picture that was counted. */
    float gpu_ms;
    FrameCounts counts;

    TraceProgress traced; /* Of the picture that shows. */
} FrameMeter;

#endif
