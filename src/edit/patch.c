#include "edit/patch.h"

#include <stdlib.h>

/* The bytes that two texts have in common at each end. The two ends do not overlap. */
typedef struct CommonEnds {
    size_t prefix, suffix;
} CommonEnds;

static CommonEnds find_common_ends(const Draft *a, const Draft *b)
{
    const size_t shorter = MIN(a->size, b->size);
    size_t prefix = 0;
    while (prefix < shorter && a->text[prefix] == b->text[prefix]) {
        prefix++;
    }
    size_t suffix = 0;
    while (prefix + suffix < shorter &&
           a->text[a->size - 1 - suffix] == b->text[b->size - 1 - suffix]) {
        suffix++;
    }
    return (CommonEnds){.prefix = prefix, .suffix = suffix};
}

static uint64_t hash_file(const Draft *file)
{
    return hash_bytes(0, file->text, file->size);
}

static PatchSide make_side(const Draft *file, CommonEnds common)
{
    PatchSide side = {.file_hash = hash_file(file)};
    const size_t size = file->size - common.prefix - common.suffix;
    text_add_bytes(&side.bytes, file->text + common.prefix, size);
    return side;
}

static void add_patch(Patches *patches, const Draft *before, const Draft *after)
{
    const CommonEnds common = find_common_ends(before, after);
    if (common.prefix == before->size && common.prefix == after->size) {
        return;
    }
    const Patch patch = {
        .path = memory_copy_string(after->path),
        .offset = common.prefix,
        .before = make_side(before, common),
        .after = make_side(after, common),
    };
    ARRAY_PUSH(*patches, patch);
}

Patches patches_between(const Drafts *earlier, const Drafts *later, PatchDirection direction)
{
    Patches patches = {0};
    for (size_t i = 0; i < later->files.count; i++) {
        const Draft *now = &later->files.items[i];
        const Draft *drafted = drafts_find(earlier, now->path);
        const Draft then = drafted ? *drafted : drafts_original(later, i);
        if (direction == PATCH_FORWARD) {
            add_patch(&patches, &then, now);
        } else {
            add_patch(&patches, now, &then);
        }
    }
    return patches;
}

static const PatchSide *side_removed(const Patch *patch, PatchDirection direction)
{
    return direction == PATCH_FORWARD ? &patch->before : &patch->after;
}

static const PatchSide *side_added(const Patch *patch, PatchDirection direction)
{
    return direction == PATCH_FORWARD ? &patch->after : &patch->before;
}

static bool patch_fits(const Patch *patch, PatchDirection direction, Drafts *drafts)
{
    Error ignored; /* Making the changes again meets the same failure, and reports it. */
    if (!drafts_begin_from_disk(drafts, patch->path, &ignored)) {
        return false;
    }
    const Draft *file = drafts_find(drafts, patch->path);
    return hash_file(file) == side_removed(patch, direction)->file_hash;
}

static void apply_patch(const Patch *patch, PatchDirection direction, Drafts *drafts)
{
    const Draft *file = drafts_find(drafts, patch->path);
    const Text *added = &side_added(patch, direction)->bytes;
    const size_t rest = patch->offset + side_removed(patch, direction)->bytes.size;
    Text text = {0};
    text_add_bytes(&text, file->text, patch->offset);
    text_add_bytes(&text, added->data, added->size);
    text_add_bytes(&text, file->text + rest, file->size - rest);
    drafts_replace(drafts, patch->path, &text);
}

bool patches_apply(const Patches *patches, PatchDirection direction, Drafts *drafts)
{
    for (size_t i = 0; i < patches->count; i++) {
        if (!patch_fits(&patches->items[i], direction, drafts)) {
            return false;
        }
    }
    for (size_t i = 0; i < patches->count; i++) {
        apply_patch(&patches->items[i], direction, drafts);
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
