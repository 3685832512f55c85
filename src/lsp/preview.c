#include "lsp/preview.h"

#include "format/limits.h"

#include <stdlib.h>

#define POLL_SECONDS 0.002
#define REPLY_PATIENCE_SECONDS 30.0
#define TEXT_PATIENCE_SECONDS 2.0 /* An editor may hold a change back for a moment. */

typedef enum Verdict { VERDICT_AWAITED, VERDICT_APPLIED, VERDICT_REFUSED } Verdict;

struct Preview {
    PreviewDesc desc;
    Link *link;
    Thread *thread;
    int32_t closing; /* Atomic, as is the next. */
    int32_t last_id; /* Of our requests. */
    Mutex *mutex;    /* Guards the rest. */
    bool is_running; /* The thread has a window, or is about to. */
    int32_t awaited_id;
    Verdict verdict;
};

static int32_t begin_request(Preview *preview, Message *message, const char *method)
{
    const int32_t id = system_atomic_add(&preview->last_id, 1);
    Text digits = {0};
    text_format(&digits, "%d", (int)id);
    message_begin_call(message, digits.data, method);
    text_release(&digits);
    json_begin_object(&message->json, "params", JSON_INLINE);
    return id;
}

static void send_request(const Preview *preview, Message *message)
{
    json_end_object(&message->json);
    client_send(preview->desc.client, message);
}

static void reveal(void *context, const Source *source, uint32_t offset)
{
    Preview *preview = context;
    Arena arena = {0};
    const Buffers *buffers = link_buffers(preview->link);
    const Buffer *open = buffers_find(buffers, source->name);
    const char *path = open ? open->path : path_tidy(&arena, source->name);

    Message message;
    begin_request(preview, &message, "window/showDocument");
    json_write_string(&message.json, "uri", uri_of_path(&arena, path));
    json_write_bool(&message.json, "takeFocus", true);
    write_range(&message.json, "selection", &(Locator){.source = source},
                (Span){.from = offset, .to = offset});
    send_request(preview, &message);
    shared_release(buffers);
    arena_release(&arena);
}

/* How many of the files that the drafts change are still as those found them. */
static size_t count_unchanged(const Preview *preview, const Drafts *drafts)
{
    const Buffers *buffers = link_buffers(preview->link);
    size_t count = 0;
    for (size_t i = 0; i < drafts->files.count; i++) {
        Text now = {0};
        Error ignored;
        buffers_read(buffers, drafts->files.items[i].path, MAX_SCENE_MIB, &now, &ignored);
        if (drafts_differ(drafts, i) && texts_are_equal(&now, &drafts->texts.items[i].original)) {
            count++;
        }
        text_release(&now);
    }
    shared_release(buffers);
    return count;
}

static Verdict read_verdict(const Preview *preview)
{
    mutex_lock(preview->mutex);
    const Verdict verdict = preview->verdict;
    mutex_unlock(preview->mutex);
    return verdict;
}

/* Sleeps a little, unless the time is up or the server is ending. */
static bool may_wait(Preview *preview, double until)
{
    if (system_seconds() > until || system_atomic_read(&preview->closing)) {
        return false;
    }
    system_sleep(POLL_SECONDS);
    return true;
}

static Verdict ask_for_edit(Preview *preview, const Drafts *drafts)
{
    Message message;
    const int32_t id = begin_request(preview, &message, "workspace/applyEdit");
    mutex_lock(preview->mutex);
    preview->awaited_id = id;
    preview->verdict = VERDICT_AWAITED;
    mutex_unlock(preview->mutex);
    json_write_string(&message.json, "label", "Change in Diorama's window");
    write_drafts(&message.json, "edit", drafts, preview->desc.edit_form);
    send_request(preview, &message);

    const double until = system_seconds() + REPLY_PATIENCE_SECONDS;
    while (read_verdict(preview) == VERDICT_AWAITED && may_wait(preview, until)) {
    }
    return read_verdict(preview);
}

static WriteResult write_to_editor(void *context, const Drafts *drafts, Error *error)
{
    Preview *preview = context;
    size_t changed_count = 0;
    for (size_t i = 0; i < drafts->files.count; i++) {
        changed_count += drafts_differ(drafts, i) ? 1 : 0;
    }
    if (changed_count == 0) {
        return DRAFTS_WRITTEN;
    }
    if (count_unchanged(preview, drafts) < changed_count) {
        error_fill(error, FAULT_INPUT, "The editor's text keeps changing. Ctrl+S tries again.");
        return DRAFTS_OUTDATED;
    }
    if (ask_for_edit(preview, drafts) != VERDICT_APPLIED) {
        error_fill(error, FAULT_INPUT, "The editor did not take the change. Ctrl+S tries again.");
        return DRAFTS_FAILED;
    }
    const double until = system_seconds() + TEXT_PATIENCE_SECONDS;
    while (count_unchanged(preview, drafts) > 0 && may_wait(preview, until)) {
    }
    return DRAFTS_WRITTEN;
}

void preview_take_reply(Preview *preview, const Node *message)
{
    double id = 0;
    node_number(node_named(message, "id"), &id);
    const bool is_applied = node_is_true(node_named(node_named(message, "result"), "applied"));
    mutex_lock(preview->mutex);
    if (id == preview->awaited_id) {
        preview->verdict = is_applied ? VERDICT_APPLIED : VERDICT_REFUSED;
    }
    mutex_unlock(preview->mutex);
}

Preview *preview_create(const PreviewDesc *desc)
{
    Preview *preview = NEW(Preview, 1);
    preview->desc = *desc;
    preview->mutex = mutex_create();
    preview->link =
        link_create(&(LinkDesc){.context = preview, .reveal = reveal, .write = write_to_editor});
    return preview;
}

void preview_destroy(Preview *preview)
{
    if (!preview) {
        return;
    }
    system_atomic_add(&preview->closing, 1);
    link_tell(preview->link, &(LinkNews){.closes = true});
    thread_join(preview->thread);
    link_destroy(preview->link);
    mutex_destroy(preview->mutex);
    free(preview);
}

/* Null ends the thread. */
static const char *take_wanted_scene(Preview *preview, Arena *arena)
{
    mutex_lock(preview->mutex);
    const char *scene = link_take_scene(preview->link, arena);
    preview->is_running = scene != NULL;
    mutex_unlock(preview->mutex);
    return scene;
}

/* The command may come again while a window is closing, and then gets the next. */
static void run_windows(void *context)
{
    Preview *preview = context;
    Arena arena = {0};
    const char *scene = take_wanted_scene(preview, &arena);
    while (scene) {
        ViewerDesc desc = *preview->desc.viewer;
        desc.files = &scene;
        desc.file_count = 1;
        desc.link = preview->link;
        Error error;
        if (!viewer_run(&desc, &error)) {
            client_show(preview->desc.client, DIAGNOSTIC_ERROR,
                        arena_format(&arena, "Diorama's preview: %s", error.message));
        }
        scene = take_wanted_scene(preview, &arena);
    }
    arena_release(&arena);
}

bool preview_is_open(Preview *preview)
{
    mutex_lock(preview->mutex);
    const bool is_running = preview->is_running;
    mutex_unlock(preview->mutex);
    return is_running;
}

bool preview_show(Preview *preview, const char *scene, Error *error)
{
    mutex_lock(preview->mutex);
    link_tell(preview->link, &(LinkNews){.scene = scene});
    if (!preview->is_running) {
        thread_join(preview->thread); /* It has no more use for the mutex. */
        preview->thread = thread_try_start(run_windows, preview);
        preview->is_running = preview->thread != NULL;
    }
    mutex_unlock(preview->mutex);
    return preview->thread || FAIL(error, FAULT_MACHINE, "cannot start a thread");
}

void preview_set_buffers(Preview *preview, const Buffers *buffers)
{
    link_set_buffers(preview->link, buffers);
}

void preview_point_at(Preview *preview, const char *file, const char *path)
{
    link_tell(preview->link, &(LinkNews){.cursor_file = file, .cursor_path = path});
}
