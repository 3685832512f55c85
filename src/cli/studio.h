/* What the commands that have no window share: a loader, a device and a renderer. */
#ifndef CLI_STUDIO_H
#define CLI_STUDIO_H

#include "cli/options.h"
#include "render/renderer.h"

typedef struct Studio {
    const Options *options;
    Loader *loader;
    const Stage *stage;      /* The last one loaded, or null. */
    Diagnostics diagnostics; /* Of that load. */
    Thread *starting;        /* The device is created while the scene loads. */
    Gpu *gpu;
    Renderer *renderer;
    const Stage *uploaded;
    Error gpu_error, error; /* An empty message has been reported already. */
} Studio;

void studio_init(Studio *studio, const Options *options, bool draws);
Fault studio_finish(Studio *studio,
                    bool ok); /* Reports any error, releases, and gives the status. */

/* Applies `extra` and then --set, and prints the diagnostics if `loud`. */
bool studio_load(Studio *studio, const char *path, const Override *extra, size_t extra_count,
                 bool loud);
bool studio_shot(Studio *studio, const char *camera, Shot *out);  /* A null camera is --camera's. */
bool studio_draw(Studio *studio, const Shot *shot, Picture *out); /* `out` may be null. */
bool studio_print(Studio *studio, Text *text);

typedef ARRAY(const char *) Paths;

/* The command's files, with each folder replaced by its scenes. Release with free(out->items). */
bool find_scenes(Options *options, Paths *out, Error *error);

#endif
