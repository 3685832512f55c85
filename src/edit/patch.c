#include "edit/patch.h"

#include "base/line_diff.h"

#include <stdlib.h>

enum { CONTEXT_LINES = 4 };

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

/* Gives up the rest of a line on each side of the change, and then the lines of context. */
static CommonEnds leave_context(const Draft *file, CommonEnds common)
{
    for (int endings = 0; common.prefix > 0; common.prefix--) {
        endings += file->text[common.prefix - 1] == '\n' ? 1 : 0;
        if (endings > CONTEXT_LINES) {
            break;
        }
    }
    for (int endings = 0; common.suffix > 0 && endings <= CONTEXT_LINES; common.suffix--) {
        endings += file->text[file->size - common.suffix] == '\n' ? 1 : 0;
    }
    return common;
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
    CommonEnds common = find_common_ends(before, after);
    if (common.prefix == before->size && common.prefix == after->size) {
        return;
    }
    common = leave_context(before, common);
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

/* The text of these lines, which lie one after another. */
static Line join_lines(const Lines *lines, size_t first, size_t end)
{
    if (first == end) {
        return (Line){.text = ""};
    }
    const Line *last = &lines->items[end - 1];
    const char *start = lines->items[first].text;
    return (Line){.text = start, .size = (size_t)(last->text + last->size - start)};
}

/* How many lines of the text `wanted` starts at. `offset` gets one of them. */
static size_t count_occurrences(const Text *text, Line wanted, size_t *offset)
{
    size_t count = 0;
    for (size_t i = 0; i + wanted.size <= text->size; i++) {
        const bool starts_line = i == 0 || text->data[i - 1] == '\n';
        if (starts_line && memcmp(text->data + i, wanted.text, wanted.size) == 0) {
            *offset = i;
            count++;
        }
    }
    return count;
}

/* Finds a hunk's old lines by as few of those round them as tell them from others. The lines above
 * it are tried first, since those below may have been patched already. */
static bool find_hunk(const Text *text, const Lines *lines, Hunk hunk, size_t *out)
{
    const size_t end = hunk.old_first + hunk.old_count;
    for (size_t below = 0; below <= MIN(CONTEXT_LINES, lines->count - end); below++) {
        for (size_t above = 0; above <= MIN(CONTEXT_LINES, hunk.old_first); above++) {
            const Line wanted = join_lines(lines, hunk.old_first - above, end + below);
            size_t offset = 0;
            if (wanted.size > 0 && count_occurrences(text, wanted, &offset) == 1) {
                *out = offset + join_lines(lines, hunk.old_first - above, hunk.old_first).size;
                return true;
            }
        }
    }
    return false;
}

static bool apply_hunks(const LineDiff *diff, Text *text)
{
    for (size_t i = diff->hunks.count; i > 0; i--) {
        const Hunk hunk = diff->hunks.items[i - 1];
        size_t offset = 0;
        if (!find_hunk(text, &diff->old_lines, hunk, &offset)) {
            return false;
        }
        const Line taken =
            join_lines(&diff->old_lines, hunk.old_first, hunk.old_first + hunk.old_count);
        const Line given =
            join_lines(&diff->new_lines, hunk.new_first, hunk.new_first + hunk.new_count);
        Text patched = {0};
        text_add_bytes(&patched, text->data, offset);
        text_add_bytes(&patched, given.text, given.size);
        text_add_bytes(&patched, text->data + offset + taken.size,
                       text->size - offset - taken.size);
        text_release(text);
        *text = patched;
    }
    return true;
}

/* Gives `out` the file's patched text. */
static bool patch_where_found(const Patch *patch, PatchDirection direction, Drafts *drafts,
                              Text *out)
{
    Error ignored; /* The caller names the file. */
    if (!drafts_begin_from_disk(drafts, patch->path, &ignored)) {
        return false;
    }
    const Draft *file = drafts_find(drafts, patch->path);
    text_add_bytes(out, file->text, file->size);
    const Text *removed = &side_removed(patch, direction)->bytes;
    const Text *added = &side_added(patch, direction)->bytes;
    LineDiff diff = line_diff((Line){.text = removed->data, .size = removed->size},
                              (Line){.text = added->data, .size = added->size});
    const bool is_found = apply_hunks(&diff, out);
    line_diff_release(&diff);
    return is_found;
}

const char *patches_apply_where_found(const Patches *patches, PatchDirection direction,
                                      Drafts *drafts)
{
    Text *texts = NEW(Text, patches->count + 1);
    const char *stuck = NULL;
    for (size_t i = 0; !stuck && i < patches->count; i++) {
        if (!patch_where_found(&patches->items[i], direction, drafts, &texts[i])) {
            stuck = patches->items[i].path;
        }
    }
    for (size_t i = 0; i < patches->count; i++) {
        if (stuck) {
            text_release(&texts[i]);
        } else {
            drafts_replace(drafts, patches->items[i].path, &texts[i]);
        }
    }
    free(texts);
    return stuck;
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
