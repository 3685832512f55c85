/* The window's device: it draws the picture when that has changed, and the panels over it. */
#ifndef VIEWER_WINDOW_DISPLAY_H
#define VIEWER_WINDOW_DISPLAY_H

#include "viewer/canvas.h"
#include "viewer/frame_meter.h"
#include "viewer/notices.h"
#include "viewer/reloader.h"
#include "viewer/sharpness.h"
#include "viewer/window/refining.h"

/* Set the first three, and zero the rest. What they point at is borrowed. */
typedef struct Display {
    GpuDesc gpu_desc;   /* With the window's surface. */
    Reloader *reloader; /* It builds each load's pipelines with this renderer. */
    ShaderLibrary *shaders;

    Gpu *gpu;
    Renderer *renderer;
    uint32_t picture_width, picture_height; /* Of the last frame, had it been sharp. */
    Sharpness sharpness;
    uint32_t coarseness; /* Of the last picture. */
    Refining refining;
    FrameMeter meter;
    double counted_at, nans_sought_at;
    bool warned_of_nans; /* The caller clears it when a file changes. */
} Display;

/* Also replaces a device that has failed. `stage` may be null. */
bool display_start(Display *display, const Stage *stage, Error *error);
/* The reloader must be done with the renderer. Accepts one that never started. */
void display_release(Display *display);

void display_set_stage(Display *display, const Stage *stage);
void display_forget_picture(Display *display); /* For when there is no stage any more. */

typedef struct DisplayFrame {
    const Stage *stage; /* The one that was set, or null for no picture. */
    const Viewpoint *viewpoint;
    const Overlay *overlay;
    bool picture_is_stale; /* If not, the last one is used again where it fits. */
    bool counts;           /* Keep the meter's GPU time and counts up to date. */
} DisplayFrame;

/* A pixel of the picture. */
typedef struct ProbeSpot {
    const Viewpoint *viewpoint;
    uint32_t x, y;
    Brightening brightening;
} ProbeSpot;

typedef enum DrawResult {
    DRAW_SHOWN,
    DRAW_SKIPPED, /* The window has no image to give just now. */
    DRAW_DEVICE_FAILED,
} DrawResult;

/* `size` becomes that of the window's image. Only a failure of the device fills `error`: any other
 * goes to `notices`, as do warnings. */
DrawResult display_draw(Display *display, const DisplayFrame *frame, ScreenSize *size,
                        Notices *notices, Error *error);
bool display_is_refining(const Display *display); /* A traced picture wants more frames. */

void display_time_frame(Display *display, double seconds); /* Adds it to the meter's average. */

/* Both draw the stage again, sharp, at the size of the last frame, and as far as it is traced. The
 * pixel must lie within that. */
bool display_take_picture(Display *display, const Viewpoint *viewpoint, Picture *out, Error *error);
bool display_probe(Display *display, const ProbeSpot *spot, Probe *out, Error *error);

#endif
