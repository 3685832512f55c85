/* Watches a scene's files and loads it again on a thread of its own, so the window keeps drawing.
 */
#ifndef VIEWER_RELOADER_H
#define VIEWER_RELOADER_H

#include "render/renderer.h"

typedef struct Reloader Reloader;

typedef struct Reload {
    const Stage *stage; /* A reference; null if the load failed. */
    Diagnostics diagnostics;
    bool from_disk; /* A file changed, or another was opened. */
    bool opened;    /* The stage is the first of its file. */
} Reload;

/* `wake` is called from the thread when there is something to take. */
Reloader *reloader_create(Loader *loader, void (*wake)(void));
void reloader_destroy(Reloader *reloader);

/* Copies its arguments. */
void reloader_request(Reloader *reloader, const char *path, const Override *overrides, size_t count,
                      const Mask *mask);
bool reloader_take(Reloader *reloader, Reload *out);

/* Between these two, the caller has the loader to itself. Resuming names the renderer to warm. */
void reloader_pause(Reloader *reloader);
void reloader_resume(Reloader *reloader, Renderer *renderer);

#endif
