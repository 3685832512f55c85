#include "edit/drafts.h"

#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

const Draft *drafts_find(const Drafts *drafts, const char *path)
{
    const size_t *index = map_get(&drafts->indices, hash_string(0, path));
    return index ? &drafts->files.items[*index] : NULL;
}

void drafts_begin(Drafts *drafts, const Draft *start)
{
    if (drafts_find(drafts, start->path)) {
        return;
    }
    Text on_disk = {0};
    Text copy = {0};
    text_add_bytes(&on_disk, start->text, start->size);
    text_add_bytes(&copy, start->text, start->size);
    const Draft draft = {.path = arena_copy_string(&drafts->arena, start->path),
                         .text = copy.data,
                         .size = copy.size,
                         .synthetic = start->synthetic};
    size_t *index = ARENA_NEW(&drafts->arena, size_t, 1);
    *index = ARRAY_PUSH(drafts->files, draft);
    ARRAY_PUSH(drafts->on_disk, on_disk);
    map_put(&drafts->indices, hash_string(0, draft.path), index);
}

bool drafts_begin_from_disk(Drafts *drafts, const char *path, Error *error)
{
    if (drafts_find(drafts, path)) {
        return true;
    }
    Text text = {0};
    watch_add(&drafts->watch, path);
    const bool ok = file_read(path, MAX_SCENE_MIB, &text, error);
    if (ok) {
        drafts_begin(drafts, &(Draft){.path = path, .text = text.data, .size = text.size});
    }
    text_release(&text);
    return ok;
}

void drafts_replace(Drafts *drafts, const char *path, Text *text)
{
    const size_t *index = map_get(&drafts->indices, hash_string(0, path));
    Draft *draft = &drafts->files.items[*index];
    free((char *)draft->text);
    draft->text = text->data;
    draft->size = text->size;
    *text = (Text){0};
}

Drafts drafts_copy(const Drafts *drafts)
{
    Drafts copy = {0};
    for (size_t i = 0; i < drafts->files.count; i++) {
        drafts_begin(&copy, &drafts->files.items[i]);
    }
    return copy;
}

DocumentDesc drafts_describe(const Drafts *drafts, const char *path)
{
    return (DocumentDesc){
        .path = path, .drafts = drafts->files.items, .draft_count = drafts->files.count};
}

bool drafts_were_disturbed(const Drafts *drafts)
{
    for (size_t i = 0; i < drafts->watch.files.count; i++) {
        FileLock *lock = NULL;
        Error ignored;
        const LockResult result =
            system_lock_file(drafts->watch.files.items[i].path, &lock, &ignored);
        system_unlock_file(lock);
        if (result == LOCK_BUSY) {
            return true;
        }
    }
    /* This comes last, so that it sees a writer that has just let go. */
    return watch_changed(&drafts->watch);
}

static bool text_is(const Text *text, const char *bytes, size_t size)
{
    return text->size == size && memcmp(text_string(text), bytes, size) == 0;
}

/* One file that has to be written. */
typedef struct Change {
    const Draft *draft;
    const Text *on_disk;
    FileLock *lock;
} Change;

/* Two writes within one tick of the file system's clock can leave a stamp as it was. */
static bool is_as_it_was_read(const Change *change)
{
    Text now = {0};
    Error ignored;
    const bool same = file_read(change->draft->path, MAX_SCENE_MIB, &now, &ignored) &&
                      text_is(change->on_disk, now.data, now.size);
    text_release(&now);
    return same;
}

static WriteResult outdated(const char *path, Error *error)
{
    error_fill(error, FAULT_INPUT,
               "%s was changed by another program meanwhile; nothing was written", path);
    return DRAFTS_OUTDATED;
}

static WriteResult lock_all(const Drafts *drafts, Change *changes, size_t count, Error *error)
{
    for (size_t i = 0; i < count; i++) {
        const LockResult result = system_lock_file(changes[i].draft->path, &changes[i].lock, error);
        if (result == LOCK_FAILED) {
            error_fill(error, error->fault, "%s; nothing was written", error->message);
            return DRAFTS_FAILED;
        }
        if (result == LOCK_BUSY || !is_as_it_was_read(&changes[i])) {
            return outdated(changes[i].draft->path, error);
        }
    }
    const char *changed = watch_first_changed(&drafts->watch);
    return changed ? outdated(changed, error) : DRAFTS_WRITTEN;
}

static void put_back(const Change *written, size_t count, Error *error)
{
    Text stuck = {0};
    for (size_t i = 0; i < count; i++) {
        const char *path = written[i].draft->path;
        Error ignored;
        if (!system_write_file(path, written[i].on_disk->data, written[i].on_disk->size,
                               WRITE_DURABLE, &ignored)) {
            text_format(&stuck, "%s%s", stuck.size ? ", " : "", path);
        }
    }
    if (stuck.size) {
        error_fill(error, error->fault, "%s; the change is half made, and stands only in %s",
                   error->message, stuck.data);
    } else if (count) {
        error_fill(error, error->fault, "%s; the other files were put back", error->message);
    }
    text_release(&stuck);
}

static WriteResult write_all(const Change *changes, size_t count, Error *error)
{
    size_t written = 0;
    system_hold_interrupts();
    for (; written < count; written++) {
        const Draft *draft = changes[written].draft;
        if (!system_write_file(draft->path, draft->text, draft->size, WRITE_DURABLE, error)) {
            put_back(changes, written, error);
            break;
        }
    }
    system_allow_interrupts();
    return written == count ? DRAFTS_WRITTEN : DRAFTS_FAILED;
}

WriteResult drafts_write(const Drafts *drafts, Error *error)
{
    ARRAY(Change) changes = {0};
    for (size_t i = 0; i < drafts->files.count; i++) {
        const Change change = {.draft = &drafts->files.items[i],
                               .on_disk = &drafts->on_disk.items[i]};
        if (!text_is(change.on_disk, change.draft->text, change.draft->size)) {
            ARRAY_PUSH(changes, change);
        }
    }
    if (!changes.count) {
        return DRAFTS_WRITTEN;
    }
    WriteResult result = lock_all(drafts, changes.items, changes.count, error);
    if (result == DRAFTS_WRITTEN) {
        result = write_all(changes.items, changes.count, error);
    }
    for (size_t i = 0; i < changes.count; i++) {
        system_unlock_file(changes.items[i].lock);
    }
    free(changes.items);
    return result;
}

void drafts_release(Drafts *drafts)
{
    for (size_t i = 0; i < drafts->files.count; i++) {
        free((char *)drafts->files.items[i].text);
        text_release(&drafts->on_disk.items[i]);
    }
    free(drafts->files.items);
    free(drafts->on_disk.items);
    map_release(&drafts->indices);
    watch_release(&drafts->watch);
    arena_release(&drafts->arena);
    *drafts = (Drafts){0};
}
