/* Watches, loads and saves the window's scene on a thread of its own, so the window never waits. */
#ifndef VIEWER_RELOADER_H
#define VIEWER_RELOADER_H

#include "edit/difference.h"
#include "edit/revision.h"
#include "render/renderer.h"
#include "viewer/link.h"

typedef struct Reloader Reloader;

/* What the window wants to show. */
typedef struct LoadRequest {
    const char *path;
    uint32_t opening;          /* Counts the scenes opened, from 1. Each has its own revisions. */
    const Revision *revision;  /* The user's changes. */
    OverrideMode mode;         /* How they are written. */
    const char *compared_path; /* A scene to show as it is saved, in place of that; or null. */
    const Override *overrides; /* Shown on top of those, and never written. */
    size_t override_count;
    Mask mask;
    uint32_t edit_count; /* How many the user has made so far. The reload says it again. */
    bool inspects;       /* The stage has to be inspectable. */
} LoadRequest;

typedef struct Reload {
    uint32_t opening, edit_count;
    const Stage *stage; /* A reference; null if the load failed. */
    Diagnostics diagnostics;
    Difference difference; /* What a save would change, unless it is a comparison. */
    bool is_comparison;
    bool changes_do_not_fit; /* The unsaved changes could not be made on the files. */
    bool from_disk;          /* A file changed, or another was opened. */
} Reload;

void reload_release(Reload *reload); /* Accepts a zeroed one. */

typedef struct SaveResult {
    const Revision *saved; /* A reference to what the files now hold; null if nothing was saved. */
    Error error;           /* Then why. */
} SaveResult;

/* `wake` is called from the thread when it starts or ends some work. Null if it cannot start.
 * With a link, which is borrowed, it reads and writes the editor's buffers. */
Reloader *reloader_create(Loader *loader, Link *link, void (*wake)(void));
void reloader_destroy(Reloader *reloader); /* Accepts null. */

/* Copies the request, which takes the place of any that has not been started. It is loaded again
 * whenever one of its files changes. */
void reloader_request(Reloader *reloader, const LoadRequest *request);
/* Returns whether a load has ended since the last call. The caller releases it. */
bool reloader_take(Reloader *reloader, Reload *out);

/* Writes the revision of the last request. Take its result before asking for another save. */
void reloader_save(Reloader *reloader);
bool reloader_take_save(Reloader *reloader, SaveResult *out);

double reloader_busy_seconds(Reloader *reloader); /* How long it has been at work; 0 if it rests. */

/* The renderer whose pipelines each load builds, or null. On return the last one is out of use. */
void reloader_set_renderer(Reloader *reloader, Renderer *renderer);

#endif
