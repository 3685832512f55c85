/* What the commands that have no window share: a loader, a device and a renderer. */
#ifndef CLI_STUDIO_H
#define CLI_STUDIO_H

#include "cli/options.h"
#include "cli/outputs.h"
#include "render/renderer.h"

typedef struct Studio {
    const Options *options;
    Loader *loader;
    const Stage *stage;      /* The last one loaded, or null. */
    Diagnostics diagnostics; /* Of that load. */
    Map reported;            /* The keys of the diagnostics that have been printed. */
    Inputs inputs;           /* Of every load. */
    Thread *starting;        /* The device is created while the scene loads. */
    Gpu *gpu;
    Renderer *renderer;
    const Stage *uploaded;
    bool warned_of_nans;    /* In that stage. */
    Error gpu_error, error; /* An empty message has been reported already. */
} Studio;

void studio_init(Studio *studio, const Options *options, bool draws);
Fault studio_finish(Studio *studio,
                    bool ok); /* Reports any error, releases, and gives the status. */

/* Applies the description's overrides and then --set. It prints nothing. */
bool studio_load(Studio *studio, const DocumentDesc *desc);
bool studio_open(Studio *studio, const char *path);        /* Loads, and prints the diagnostics. */
void studio_report_new(Studio *studio);                    /* Prints those that it has not yet. */
void studio_use_stage(Studio *studio, const Stage *stage); /* An earlier one, or null. */

bool studio_shot(Studio *studio, const char *camera, Shot *out);  /* A null camera is --camera's. */
bool studio_draw(Studio *studio, const Shot *shot, Picture *out); /* `out` may be null. */
bool studio_warn_of_nans(Studio *studio); /* In the last picture; once for each stage. */
bool studio_may_write(Studio *studio, const char *path);
bool studio_print(Studio *studio, Text *text);

typedef ARRAY(const char *) Paths;

/* The command's files, with each folder replaced by its scenes. Release with free(out->items). */
bool find_scenes(Options *options, Paths *out, Error *error);

#endif
