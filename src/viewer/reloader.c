#include "viewer/reloader.h"

#include <stdlib.h>
#include <string.h>

/* Stamps are polled: that sees every way of saving, on every file system, and deleted folders. */
#define POLL_SECONDS 0.008
/* Many files are polled less often, so that polling takes at most this share of the time. */
#define POLL_SHARE 0.01
/* An editor may leave a file missing or half written for a moment. */
#define GRACE_SECONDS 0.2

typedef struct Request {
    Shared shared;
    Arena arena;
    DocumentDesc desc;
    Mask mask;
} Request;

struct Reloader {
    Loader *loader;
    Renderer *renderer;
    void (*wake)(void);
    Thread *thread;
    Mutex *loading; /* Guards the two above. */
    Mutex *mailbox; /* Guards the three below. */
    const Request *request;
    Reload result;
    bool has_result;
    int32_t stopping;
    uint64_t shown; /* Of the path of the last good load. For the thread alone. */
};

static void destroy_request(void *object)
{
    arena_release(&((Request *)object)->arena);
}

static void drop(Reload *reload)
{
    shared_release(reload->stage);
    diagnostics_release(&reload->diagnostics);
}

static void load(Reloader *reloader, const Request *request, bool from_disk, Watch *watch)
{
    Reload reload = {.from_disk = from_disk};
    Error ignored; /* Drawing meets the same failure, and reports it. */
    watch_release(watch);
    mutex_lock(reloader->loading);
    reload.stage =
        loader_load(reloader->loader, &request->desc, &request->mask, watch, &reload.diagnostics);
    if (reload.stage && reloader->renderer) {
        renderer_warm(reloader->renderer, reload.stage, &ignored);
    }
    mutex_unlock(reloader->loading);
    for (const double until = system_seconds() + GRACE_SECONDS;
         !reload.stage && from_disk && system_seconds() < until; system_sleep(POLL_SECONDS)) {
        if (watch_changed(watch)) {
            drop(&reload);
            return;
        }
    }
    mutex_lock(reloader->mailbox);
    if (reload.stage) {
        reload.opened = reloader->shown != hash_string(0, request->desc.path);
        reloader->shown = hash_string(0, request->desc.path);
    }
    reload.opened |= reloader->result.opened;
    reload.from_disk |= reloader->result.from_disk;
    if (!reload.stage) {
        reload.stage = shared_retain(reloader->result.stage);
    }
    drop(&reloader->result);
    reloader->result = reload;
    reloader->has_result = true;
    mutex_unlock(reloader->mailbox);
    reloader->wake();
}

static void run(void *context)
{
    Reloader *reloader = context;
    const Request *done = NULL;
    Watch watch = {0};
    for (double next_poll = 0; !system_atomic_add(&reloader->stopping, 0);) {
        mutex_lock(reloader->mailbox);
        const Request *request = shared_retain(reloader->request);
        mutex_unlock(reloader->mailbox);
        const double started = system_seconds();
        const bool polls = started >= next_poll || request != done,
                   changed = polls && watch_changed(&watch);
        next_poll =
            polls ? started + fmin((system_seconds() - started) / POLL_SHARE, 0.25) : next_poll;
        if (request != done || changed) {
            load(reloader, request,
                 changed || !done || strcmp(done->desc.path, request->desc.path) != 0, &watch);
        } else {
            system_sleep(POLL_SECONDS);
        }
        shared_release(done);
        done = request;
    }
    shared_release(done);
    watch_release(&watch);
}

Reloader *reloader_create(Loader *loader, void (*wake)(void))
{
    Reloader *reloader = NEW(Reloader, 1);
    *reloader = (Reloader){
        .loader = loader, .wake = wake, .loading = mutex_create(), .mailbox = mutex_create()};
    reloader->thread = thread_start(run, reloader);
    return reloader;
}

void reloader_destroy(Reloader *reloader)
{
    system_atomic_add(&reloader->stopping, 1);
    thread_join(reloader->thread);
    drop(&reloader->result);
    shared_release(reloader->request);
    mutex_destroy(reloader->loading);
    mutex_destroy(reloader->mailbox);
    free(reloader);
}

void reloader_request(Reloader *reloader, const char *path, const Override *overrides, size_t count,
                      const Mask *mask)
{
    Request *request = shared_create(sizeof *request, 0, destroy_request);
    Arena *arena = &request->arena;
    Override *copies = ARENA_NEW(arena, Override, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = (Override){arena_copy_string(arena, overrides[i].path),
                               arena_copy_string(arena, overrides[i].value), NULL};
    }
    const char **hidden = ARENA_NEW(arena, const char *, mask->hidden_count);
    for (size_t i = 0; i < mask->hidden_count; i++) {
        hidden[i] = arena_copy_string(arena, mask->hidden[i]);
    }
    request->mask = (Mask){mask->solo ? arena_copy_string(arena, mask->solo) : NULL, hidden,
                           mask->hidden_count};
    request->desc = (DocumentDesc){
        .path = arena_copy_string(arena, path), .overrides = copies, .override_count = count};
    mutex_lock(reloader->mailbox);
    shared_release(reloader->request);
    reloader->request = request;
    mutex_unlock(reloader->mailbox);
}

bool reloader_take(Reloader *reloader, Reload *out)
{
    mutex_lock(reloader->mailbox);
    const bool has_result = reloader->has_result;
    *out = reloader->result;
    reloader->result = (Reload){0};
    reloader->has_result = false;
    mutex_unlock(reloader->mailbox);
    return has_result;
}

void reloader_pause(Reloader *reloader)
{
    mutex_lock(reloader->loading);
}

void reloader_resume(Reloader *reloader, Renderer *renderer)
{
    reloader->renderer = renderer;
    mutex_unlock(reloader->loading);
}
