/* Writes drafts to their files, all or none, and never over a change that was made elsewhere. */
#include "edit/drafts.h"

#include "format/limits.h"

#include <stdlib.h>
#include <string.h>

/* One file that differs from its draft. */
typedef struct PendingWrite {
    const char *path;
    const DraftTexts *texts;
    FileLock *lock; /* Null until it is taken. */
} PendingWrite;

typedef ARRAY(PendingWrite) PendingWrites;

static bool is_being_written(const char *path)
{
    FileLock *lock = NULL;
    Error ignored;
    const LockResult result = system_lock_file(path, &lock, &ignored);
    system_unlock_file(lock);
    return result == LOCK_BUSY;
}

bool drafts_were_disturbed(const Drafts *drafts)
{
    for (size_t i = 0; i < drafts->watch.files.count; i++) {
        if (is_being_written(drafts->watch.files.items[i].path)) {
            return true;
        }
    }
    /* This comes last, so that it sees a writer that has just let go. */
    return watch_changed(&drafts->watch);
}

/* It compares the bytes: two writes within one tick of the file system's clock can leave a stamp as
 * it was. */
static bool is_as_it_was_read(const PendingWrite *file)
{
    Text now = {0};
    Error ignored;
    const bool is_readable = file_read(file->path, MAX_SCENE_MIB, &now, &ignored);
    const bool is_same = is_readable && texts_are_equal(&now, &file->texts->original);
    text_release(&now);
    return is_same;
}

static WriteResult fail_as_outdated(const char *path, Error *error)
{
    error_fill(error, FAULT_INPUT,
               "%s was changed by another program meanwhile; nothing was written", path);
    return DRAFTS_OUTDATED;
}

static bool write_text(const char *path, const Text *text, Error *error)
{
    return system_write_file(path, text->data, text->size, WRITE_DURABLE, error);
}

/* Undoes the first `count` writes, and adds how that went to the error of the one that failed. */
static void put_back(const PendingWrites *files, size_t count, Error *error)
{
    Text stuck = {0};
    for (size_t i = 0; i < count; i++) {
        const PendingWrite *file = &files->items[i];
        Error ignored;
        if (!write_text(file->path, &file->texts->original, &ignored)) {
            text_format(&stuck, "%s%s", stuck.size ? ", " : "", file->path);
        }
    }
    if (stuck.size > 0) {
        error_fill(error, error->fault, "%s; the change is half made, and stands only in %s",
                   error->message, stuck.data);
    } else if (count > 0) {
        error_fill(error, error->fault, "%s; the other files were put back", error->message);
    }
    text_release(&stuck);
}

static bool write_all_or_none(const PendingWrites *files, Error *error)
{
    for (size_t i = 0; i < files->count; i++) {
        const PendingWrite *file = &files->items[i];
        if (!write_text(file->path, &file->texts->edited, error)) {
            put_back(files, i, error);
            return false;
        }
    }
    return true;
}

/* The caller lets go of the locks. `sources` lists all that the drafts were made from. */
static WriteResult lock_and_write(PendingWrites *files, const Watch *sources, Error *error)
{
    for (size_t i = 0; i < files->count; i++) {
        PendingWrite *file = &files->items[i];
        const LockResult result = system_lock_file(file->path, &file->lock, error);
        if (result == LOCK_FAILED) {
            error_fill(error, error->fault, "%s; nothing was written", error->message);
            return DRAFTS_FAILED;
        }
        if (result == LOCK_BUSY || !is_as_it_was_read(file)) {
            return fail_as_outdated(file->path, error);
        }
    }
    const char *changed = watch_first_changed(sources);
    if (changed) {
        return fail_as_outdated(changed, error);
    }

    system_hold_interrupts();
    const bool is_written = write_all_or_none(files, error);
    system_allow_interrupts();
    return is_written ? DRAFTS_WRITTEN : DRAFTS_FAILED;
}

WriteResult drafts_write(const Drafts *drafts, Error *error)
{
    PendingWrites files = {0};
    for (size_t i = 0; i < drafts->files.count; i++) {
        const DraftTexts *texts = &drafts->texts.items[i];
        if (drafts_differ(drafts, i)) {
            ARRAY_PUSH(files, (PendingWrite){.path = drafts->files.items[i].path, .texts = texts});
        }
    }
    if (files.count == 0) {
        return DRAFTS_WRITTEN;
    }
    const WriteResult result = lock_and_write(&files, &drafts->watch, error);
    for (size_t i = 0; i < files.count; i++) {
        system_unlock_file(files.items[i].lock);
    }
    free(files.items);
    return result;
}
