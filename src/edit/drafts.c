#include "edit/drafts.h"

#include "format/limits.h"

#include <assert.h>
#include <stdlib.h>

const Draft *drafts_find(const Drafts *drafts, const char *path)
{
    const size_t *index = map_get(&drafts->indices, hash_string(0, path));
    return index ? &drafts->files.items[*index] : NULL;
}

Draft drafts_original(const Drafts *drafts, size_t index)
{
    assert(index < drafts->files.count);
    const Text *original = &drafts->texts.items[index].original;
    Draft draft = drafts->files.items[index];
    draft.text = original->data;
    draft.size = original->size;
    return draft;
}

bool drafts_differ(const Drafts *drafts, size_t index)
{
    const DraftTexts *texts = &drafts->texts.items[index];
    return !texts_are_equal(&texts->original, &texts->edited);
}

void drafts_begin(Drafts *drafts, const Draft *start)
{
    if (drafts_find(drafts, start->path)) {
        return;
    }
    DraftTexts texts = {0};
    text_add_bytes(&texts.original, start->text, start->size);
    text_add_bytes(&texts.edited, start->text, start->size);
    const Draft draft = {
        .path = arena_copy_string(&drafts->arena, start->path),
        .text = texts.edited.data,
        .size = texts.edited.size,
        .synthetic = start->synthetic,
    };
    size_t *index = ARENA_NEW(&drafts->arena, size_t, 1);
    *index = ARRAY_PUSH(drafts->files, draft);
    ARRAY_PUSH(drafts->texts, texts);
    map_put(&drafts->indices, hash_string(0, draft.path), index);
}

void drafts_begin_from_source(Drafts *drafts, const Source *source)
{
    const Draft start = {.path = source->name, .text = source->text, .size = source->size};
    drafts_begin(drafts, &start);
}

bool drafts_begin_from_disk(Drafts *drafts, const char *path, Error *error)
{
    if (drafts_find(drafts, path)) {
        return true;
    }
    Text text = {0};
    watch_add(&drafts->watch, path);
    const bool ok = buffers_read(drafts->buffers, path, MAX_SCENE_MIB, &text, error);
    if (ok) {
        drafts_begin(drafts, &(Draft){.path = path, .text = text.data, .size = text.size});
    }
    text_release(&text);
    return ok;
}

void drafts_replace(Drafts *drafts, const char *path, Text *text)
{
    const size_t *index = map_get(&drafts->indices, hash_string(0, path));
    assert(index);
    Text *edited = &drafts->texts.items[*index].edited;
    text_release(edited);
    *edited = *text;
    *text = (Text){0};

    Draft *draft = &drafts->files.items[*index];
    draft->text = edited->data;
    draft->size = edited->size;
}

static void keep_as_draft(void *context, const Source *source, Text *text)
{
    Drafts *drafts = context;
    drafts_begin_from_source(drafts, source);
    drafts_replace(drafts, source->name, text);
}

void drafts_splice(Drafts *drafts, Splices *splices)
{
    splices_apply(splices, keep_as_draft, drafts);
}

Drafts drafts_copy(const Drafts *drafts)
{
    Drafts copy = {.buffers = drafts->buffers};
    for (size_t i = 0; i < drafts->files.count; i++) {
        drafts_begin(&copy, &drafts->files.items[i]);
    }
    return copy;
}

DocumentDesc drafts_describe(const Drafts *drafts, const char *path)
{
    return (DocumentDesc){
        .path = path,
        .drafts = drafts->files.items,
        .draft_count = drafts->files.count,
        .buffers = drafts->buffers,
    };
}

void drafts_release(Drafts *drafts)
{
    for (size_t i = 0; i < drafts->files.count; i++) {
        text_release(&drafts->texts.items[i].original);
        text_release(&drafts->texts.items[i].edited);
    }
    free(drafts->files.items);
    free(drafts->texts.items);
    map_release(&drafts->indices);
    watch_release(&drafts->watch);
    arena_release(&drafts->arena);
    *drafts = (Drafts){0};
}
