/* Decodes the images that a stage has asked for, on every core, unless the loader has them. */
#include "base/parallel.h"
#include "base/thread.h"
#include "stage/staging.h"

#include <stdlib.h>

#define SECONDS_BEFORE_PROGRESS 0.5

typedef struct Decoding {
    const ImageRequest *request;
    uint64_t key;
    Image *image; /* Null after a failure. */
    Error error;
} Decoding;

typedef struct Decodings {
    ARRAY(Decoding *) list;
    Map by_key;
    const Loader *loader;
    int32_t done;
    double started;
} Decodings;

static void decode_bytes(Decoding *job, const void *bytes, size_t size)
{
    job->image = image_decode(job->key, bytes, size, job->request->srgb, &job->error);
    if (job->image) {
        image_make_mips(job->image);
    } else {
        error_fill(&job->error, FAULT_INPUT, "%s %s", job->request->source.path,
                   job->error.message);
    }
}

static void decode(void *context, size_t index)
{
    Decodings *all = context;
    Decoding *job = all->list.items[index];
    const ImageSource *source = &job->request->source;
    Text file = {0};
    if (source->bytes) {
        decode_bytes(job, source->bytes, source->size);
    } else if (file_read(source->path, MAX_IMAGE_MIB, &file, &job->error)) {
        decode_bytes(job, file.data, file.size);
    }
    text_release(&file);

    const size_t done = (size_t)system_atomic_add(&all->done, 1);
    if (all->loader->progress && system_seconds() - all->started > SECONDS_BEFORE_PROGRESS) {
        all->loader->progress("Textures", done, all->list.count);
    }
}

static uint64_t image_key(Staging *staging, const ImageRequest *request)
{
    const ImageSource *source = &request->source;
    const char *kind = request->srgb ? "sRGB image" : "linear image";
    if (source->bytes) {
        return hash_string(source->key, kind);
    }
    const FileInfo info = watch_add(staging->watch, source->path);
    if (info.kind == FILE_MISSING) {
        return hash_string(0, source->path); /* Its message names it. */
    }
    return hash_string(HASH_VALUE(info.identity, info.stamp), kind);
}

static void report_failure(Staging *staging, const ImageRequest *request, const Error *error)
{
    if (request->optional) {
        node_warning(staging->diagnostics, request->node, "a texture of the model is left out: %s",
                     error->message);
    } else {
        node_error(staging->diagnostics, request->node, "%s", error->message);
    }
}

void staging_load_images(Staging *staging)
{
    Store *assets = &staging->loader->assets;
    Arena arena = {0};
    Decodings all = {.loader = staging->loader, .started = system_seconds()};
    uint64_t *keys = ARENA_NEW(&arena, uint64_t, staging->images.count);
    for (size_t i = 0; i < staging->images.count; i++) {
        keys[i] = image_key(staging, &staging->images.items[i]);
        if (!store_find(assets, keys[i]) && !map_get(&all.by_key, keys[i])) {
            Decoding *job = ARENA_NEW(&arena, Decoding, 1);
            job->request = &staging->images.items[i];
            job->key = keys[i];
            map_put(&all.by_key, keys[i], job);
            ARRAY_PUSH(all.list, job);
        }
    }

    parallel_for(all.list.count, decode, &all);
    for (size_t i = 0; i < all.list.count; i++) {
        const Decoding *job = all.list.items[i];
        if (job->image) {
            store_keep(assets, job->key, job->image);
        }
    }

    for (size_t i = 0; i < staging->images.count; i++) {
        const ImageRequest *request = &staging->images.items[i];
        *request->out = staging_hold(staging, store_find(assets, keys[i]));
        if (!*request->out) {
            const Decoding *job = map_get(&all.by_key, keys[i]);
            report_failure(staging, request, &job->error);
        }
    }
    staging->images.count = 0;
    free(all.list.items);
    map_release(&all.by_key);
    arena_release(&arena);
}
