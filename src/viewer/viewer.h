/* The window: it shows scenes, follows their files, and writes the user's changes back. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "gpu/gpu.h"
#include "viewer/link.h"

typedef struct ViewerDesc {
    const char *const *files; /* At least one. The first is opened. */
    size_t file_count;
    const Override *overrides; /* Never written back. */
    size_t override_count;
    const char *camera, *shader_folder; /* Each may be null. */
    uint32_t width, height;             /* 0 selects the scene's size. */
    double time;
    GpuDesc gpu;
    Link *link; /* To a text editor; or null. */
} ViewerDesc;

/* Returns when the window has closed. It fails if there can be no window, or if that stopped being
 * able to draw. A broken scene is no failure: the window shows its errors, and waits for a save. */
bool viewer_run(const ViewerDesc *desc, Error *error);

#endif
