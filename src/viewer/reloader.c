#include "viewer/reloader.h"

#include "viewer/session.h"

#include <stdlib.h>

/* Stamps are polled: that sees every way of saving, on every file system, and deleted folders. */
#define POLL_SECONDS 0.008
/* Many files are polled less often, so that polling takes at most this share of the time. */
#define POLL_SHARE 0.01
#define SLOWEST_POLL_SECONDS 0.25
/* An editor may leave a file missing or half written for a moment. */
#define GRACE_SECONDS 0.2

typedef struct Request {
    Shared shared;
    Arena arena;
    LoadRequest wanted;
} Request;

/* What the two threads hand each other. */
typedef struct Mailbox {
    const Request *request, *save;
    Reload reload;
    SaveResult save_result;
    bool has_reload, has_save_result;
    double busy_since; /* 0 while the thread rests. */
} Mailbox;

struct Reloader {
    void (*wake)(void);
    Thread *thread;
    int32_t stopping;
    Mutex *mailbox_lock;
    Mailbox mailbox;
    Mutex *renderer_lock;
    Renderer *renderer;
    /* For the thread alone. */
    Session session;
    Watch watch;
};

static void destroy_request(void *object)
{
    Request *request = object;
    shared_release(request->wanted.revision);
    arena_release(&request->arena);
}

static void drop(Reload *reload)
{
    shared_release(reload->stage);
    diagnostics_release(&reload->diagnostics);
}

static void set_busy(Reloader *reloader, bool busy)
{
    mutex_lock(reloader->mailbox_lock);
    reloader->mailbox.busy_since = busy ? system_seconds() : 0;
    mutex_unlock(reloader->mailbox_lock);
    reloader->wake();
}

/* The arguments and results of work that runs under memory_guard. */
typedef struct Job {
    Reloader *reloader;
    const LoadRequest *wanted;
    Reload reload;
    SaveResult save_result;
} Job;

static void load_stage(void *context)
{
    Job *job = context;
    job->reload.stage = session_load(&job->reloader->session, job->wanted, &job->reloader->watch,
                                     &job->reload.diagnostics);
}

static void warm_renderer(void *context)
{
    const Job *job = context;
    Error ignored; /* Drawing meets the same failure, and reports it. */
    if (job->reload.stage && job->reloader->renderer) {
        renderer_warm(job->reloader->renderer, job->reload.stage, &ignored);
    }
}

static bool changes_within_grace(const Watch *watch)
{
    const double until = system_seconds() + GRACE_SECONDS;
    while (system_seconds() < until) {
        if (watch_changed(watch)) {
            return true;
        }
        system_sleep(POLL_SECONDS);
    }
    return false;
}

/* A result that the window has not taken yet is folded into the new one. */
static void deliver(Reloader *reloader, Reload reload)
{
    mutex_lock(reloader->mailbox_lock);
    Reload *untaken = &reloader->mailbox.reload;
    if (untaken->opening == reload.opening) {
        reload.from_disk |= untaken->from_disk;
        if (!reload.stage) {
            reload.stage = shared_retain(untaken->stage);
        }
    }
    drop(untaken);
    *untaken = reload;
    reloader->mailbox.has_reload = true;
    mutex_unlock(reloader->mailbox_lock);
}

static void load(Reloader *reloader, const LoadRequest *wanted, bool from_disk)
{
    Job job = {.reloader = reloader,
               .wanted = wanted,
               .reload = {.opening = wanted->opening, .from_disk = from_disk}};
    Watch earlier = reloader->watch;
    reloader->watch = (Watch){0};
    if (!memory_guard(load_stage, &job)) {
        diagnostics_add(&job.reload.diagnostics, DIAGNOSTIC_ERROR, (Place){.file = wanted->path},
                        "there is not enough memory to load this");
        /* The load did not get to say what it read. */
        for (size_t i = 0; i < earlier.files.count; i++) {
            watch_add(&reloader->watch, earlier.files.items[i].path);
        }
        watch_add(&reloader->watch, wanted->path);
    }
    watch_release(&earlier);
    mutex_lock(reloader->renderer_lock);
    memory_guard(warm_renderer, &job);
    mutex_unlock(reloader->renderer_lock);
    if (!job.reload.stage && from_disk && changes_within_grace(&reloader->watch)) {
        drop(&job.reload);
    } else {
        deliver(reloader, job.reload);
    }
}

static void save_files(void *context)
{
    Job *job = context;
    if (session_save(&job->reloader->session, job->wanted, &job->save_result.error)) {
        job->save_result.saved = shared_retain(job->wanted->revision);
    }
}

static void save(Reloader *reloader, const LoadRequest *wanted)
{
    Job job = {.reloader = reloader, .wanted = wanted};
    if (!memory_guard(save_files, &job)) {
        error_fill(&job.save_result.error, FAULT_MACHINE, "There is not enough memory to save.");
    }
    mutex_lock(reloader->mailbox_lock);
    reloader->mailbox.save_result = job.save_result;
    reloader->mailbox.has_save_result = true;
    mutex_unlock(reloader->mailbox_lock);
}

/* Returns whether a watched file has changed, if it is time to look. */
static bool poll_files(const Watch *watch, double *next_poll)
{
    const double started = system_seconds();
    if (started < *next_poll) {
        return false;
    }
    const bool changed = watch_changed(watch);
    *next_poll = started + fmin((system_seconds() - started) / POLL_SHARE, SLOWEST_POLL_SECONDS);
    return changed;
}

static void run(void *context)
{
    Reloader *reloader = context;
    const Request *done = NULL;
    double next_poll = 0;
    while (!system_atomic_add(&reloader->stopping, 0)) {
        mutex_lock(reloader->mailbox_lock);
        const Request *request = shared_retain(reloader->mailbox.request);
        const Request *to_save = reloader->mailbox.save;
        reloader->mailbox.save = NULL;
        mutex_unlock(reloader->mailbox_lock);

        const bool is_new = request != done;
        next_poll = is_new ? 0 : next_poll;
        const bool changed = poll_files(&reloader->watch, &next_poll);
        if (!to_save && !is_new && !changed) {
            shared_release(request);
            system_sleep(POLL_SECONDS);
            continue;
        }
        set_busy(reloader, true);
        if (to_save) {
            save(reloader, &to_save->wanted);
            shared_release(to_save);
            shared_release(request); /* The next round loads it, from the files as saved. */
        } else {
            const bool is_opened = !done || done->wanted.opening != request->wanted.opening;
            load(reloader, &request->wanted, changed || is_opened);
            shared_release(done);
            done = request;
        }
        set_busy(reloader, false);
    }
    shared_release(done);
}

Reloader *reloader_create(Loader *loader, void (*wake)(void))
{
    Reloader *reloader = NEW(Reloader, 1);
    *reloader = (Reloader){.wake = wake,
                           .mailbox_lock = mutex_create(),
                           .renderer_lock = mutex_create(),
                           .session.loader = loader};
    reloader->thread = thread_try_start(run, reloader);
    if (!reloader->thread) {
        reloader_destroy(reloader);
        return NULL;
    }
    return reloader;
}

void reloader_destroy(Reloader *reloader)
{
    if (!reloader) {
        return;
    }
    system_atomic_add(&reloader->stopping, 1);
    thread_join(reloader->thread);
    drop(&reloader->mailbox.reload);
    shared_release(reloader->mailbox.request);
    shared_release(reloader->mailbox.save);
    shared_release(reloader->mailbox.save_result.saved);
    session_release(&reloader->session);
    watch_release(&reloader->watch);
    mutex_destroy(reloader->mailbox_lock);
    mutex_destroy(reloader->renderer_lock);
    free(reloader);
}

static Mask copy_mask(Arena *arena, const Mask *mask)
{
    const char **hidden = ARENA_NEW(arena, const char *, mask->hidden_count);
    for (size_t i = 0; i < mask->hidden_count; i++) {
        hidden[i] = arena_copy_string(arena, mask->hidden[i]);
    }
    return (Mask){.solo = mask->solo ? arena_copy_string(arena, mask->solo) : NULL,
                  .hidden = hidden,
                  .hidden_count = mask->hidden_count};
}

void reloader_request(Reloader *reloader, const LoadRequest *request)
{
    Request *copy = shared_create(sizeof *copy, 0, destroy_request);
    Arena *arena = &copy->arena;
    Override *overrides = ARENA_NEW(arena, Override, request->override_count);
    for (size_t i = 0; i < request->override_count; i++) {
        overrides[i] = override_copy(arena, &request->overrides[i]);
    }
    copy->wanted = *request;
    copy->wanted.path = arena_copy_string(arena, request->path);
    copy->wanted.revision = shared_retain(request->revision);
    copy->wanted.overrides = overrides;
    copy->wanted.mask = copy_mask(arena, &request->mask);
    mutex_lock(reloader->mailbox_lock);
    shared_release(reloader->mailbox.request);
    reloader->mailbox.request = copy;
    mutex_unlock(reloader->mailbox_lock);
}

bool reloader_take(Reloader *reloader, Reload *out)
{
    Mailbox *mailbox = &reloader->mailbox;
    mutex_lock(reloader->mailbox_lock);
    const bool has_reload = mailbox->has_reload;
    *out = mailbox->reload;
    mailbox->reload = (Reload){0};
    mailbox->has_reload = false;
    mutex_unlock(reloader->mailbox_lock);
    return has_reload;
}

void reloader_save(Reloader *reloader)
{
    mutex_lock(reloader->mailbox_lock);
    reloader->mailbox.save = shared_retain(reloader->mailbox.request);
    mutex_unlock(reloader->mailbox_lock);
}

bool reloader_take_save(Reloader *reloader, SaveResult *out)
{
    Mailbox *mailbox = &reloader->mailbox;
    mutex_lock(reloader->mailbox_lock);
    const bool has_result = mailbox->has_save_result;
    *out = mailbox->save_result;
    mailbox->save_result.saved = NULL;
    mailbox->has_save_result = false;
    mutex_unlock(reloader->mailbox_lock);
    return has_result;
}

double reloader_busy_seconds(Reloader *reloader)
{
    mutex_lock(reloader->mailbox_lock);
    const double since = reloader->mailbox.busy_since;
    mutex_unlock(reloader->mailbox_lock);
    return since > 0 ? system_seconds() - since : 0;
}

void reloader_set_renderer(Reloader *reloader, Renderer *renderer)
{
    mutex_lock(reloader->renderer_lock);
    reloader->renderer = renderer;
    mutex_unlock(reloader->renderer_lock);
}
