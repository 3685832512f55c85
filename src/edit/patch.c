#include "edit/patch.h"

#include <stdlib.h>

static PatchSide side_of(const Draft *file, size_t same_start, size_t same_end)
{
    PatchSide side = {.file_hash = hash_bytes(0, file->text, file->size)};
    text_add_bytes(&side.bytes, file->text + same_start, file->size - same_start - same_end);
    return side;
}

static void add_patch(Patches *patches, const Draft *before, const Draft *after)
{
    const size_t shorter = MIN(before->size, after->size);
    size_t same_start = 0;
    while (same_start < shorter && before->text[same_start] == after->text[same_start]) {
        same_start++;
    }
    if (same_start == before->size && same_start == after->size) {
        return;
    }
    size_t same_end = 0;
    while (same_start + same_end < shorter &&
           before->text[before->size - 1 - same_end] == after->text[after->size - 1 - same_end]) {
        same_end++;
    }
    const Patch patch = {.path = memory_copy_string(after->path),
                         .offset = same_start,
                         .before = side_of(before, same_start, same_end),
                         .after = side_of(after, same_start, same_end)};
    ARRAY_PUSH(*patches, patch);
}

Patches patches_between(const Drafts *earlier, const Drafts *later, bool backward)
{
    Patches patches = {0};
    for (size_t i = 0; i < later->files.count; i++) {
        const Draft *now = &later->files.items[i];
        const Text *on_disk = &later->on_disk.items[i];
        const Draft untouched = {.path = now->path, .text = on_disk->data, .size = on_disk->size};
        const Draft *then = drafts_find(earlier, now->path);
        if (!then) {
            then = &untouched;
        }
        add_patch(&patches, backward ? now : then, backward ? then : now);
    }
    return patches;
}

static bool patch_fits(const Patch *patch, bool backward, Drafts *drafts)
{
    Error ignored; /* Making the changes again meets the same failure, and reports it. */
    if (!drafts_begin_from_disk(drafts, patch->path, &ignored)) {
        return false;
    }
    const Draft *file = drafts_find(drafts, patch->path);
    const PatchSide *old = backward ? &patch->after : &patch->before;
    return hash_bytes(0, file->text, file->size) == old->file_hash;
}

bool patches_apply(const Patches *patches, bool backward, Drafts *drafts)
{
    for (size_t i = 0; i < patches->count; i++) {
        if (!patch_fits(&patches->items[i], backward, drafts)) {
            return false;
        }
    }
    for (size_t i = 0; i < patches->count; i++) {
        const Patch *patch = &patches->items[i];
        const Text *removed = backward ? &patch->after.bytes : &patch->before.bytes;
        const Text *added = backward ? &patch->before.bytes : &patch->after.bytes;
        const Draft *file = drafts_find(drafts, patch->path);
        const size_t rest = patch->offset + removed->size;
        Text text = {0};
        text_add_bytes(&text, file->text, patch->offset);
        text_add_bytes(&text, added->data, added->size);
        text_add_bytes(&text, file->text + rest, file->size - rest);
        drafts_replace(drafts, patch->path, &text);
    }
    return true;
}

void patches_release(Patches *patches)
{
    for (size_t i = 0; i < patches->count; i++) {
        free(patches->items[i].path);
        text_release(&patches->items[i].before.bytes);
        text_release(&patches->items[i].after.bytes);
    }
    free(patches->items);
    *patches = (Patches){0};
}
