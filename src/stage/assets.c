/* Fetches meshes, models, images and the sky, from the loader's store or else from their files. */
#include "asset/shapes.h"
#include "base/parallel.h"
#include "stage/staging.h"

#include <stdlib.h>
#include <string.h>

const void *staging_hold(Staging *staging, const void *object)
{
    const uint64_t key = HASH_VALUE(0, object);
    if (object && !store_find(&staging->stage->held, key)) {
        store_keep(&staging->stage->held, key, shared_retain(object));
    }
    return object;
}

const Mesh *staging_shape(Staging *staging, const MeshDef *def)
{
    Store *assets = &staging->loader->assets;
    const Mesh *mesh = store_find(assets, def->key);
    return staging_hold(
        staging, mesh ? mesh : store_keep(assets, def->key, shape_build(def, staging->scene->raw)));
}

const Mesh *staging_levels(Staging *staging, const Mesh *mesh, const MeshDef *def)
{
    const uint64_t key = hash_string(mesh->shared.key, "levels");
    const Mesh *levels = store_find(&staging->loader->assets, key);
    if (!levels) {
        levels = shape_build_levels(def, key);
        levels =
            store_keep(&staging->loader->assets, key, levels ? levels : mesh_simplify(mesh, key));
    }
    return staging_hold(staging, levels);
}

const Model *staging_model(Staging *staging, const MeshDef *def)
{
    const uint64_t key = hash_string(hash_string(0, "model"), def->file.path);
    const Model *model = map_get(&staging->stage->models, key);
    if (model) {
        return model;
    }
    model = store_find(&staging->loader->assets, key);
    /* A failure is kept too, since it may have taken long to meet; but not one of the machine's. */
    if (!model || model->failure.fault == FAULT_MACHINE || watch_changed(&model->watch)) {
        model = store_keep(&staging->loader->assets, key, model_load(def->file.path));
    }
    watch_merge(staging->watch, &model->watch);
    if (model->failure.fault) {
        node_error(staging->diagnostics, def->file.node, "%s", model->failure.message);
        staging->diagnostics->blames_machine |= model->failure.fault == FAULT_MACHINE;
        return NULL;
    }
    for (size_t i = 0; i < model->warnings.count; i++) {
        node_warning(staging->diagnostics, def->file.node, "%s", model->warnings.items[i]);
    }
    for (size_t i = 0; i < model->watch.files.count; i++) {
        const Watched *file = &model->watch.files.items[i];
        if (!file->stamp && string_ends_with(file->path, ".mtl")) {
            node_warning(staging->diagnostics, def->file.node,
                         "the model's material file %s is missing", file->path);
            break;
        }
    }
    map_put(&staging->stage->models, key, model);
    return staging_hold(staging, model);
}

const Model *stage_model(const Stage *stage, const MeshDef *def)
{
    return def && def->form == MESH_FILE
               ? map_get(&stage->models, hash_string(hash_string(0, "model"), def->file.path))
               : NULL;
}

typedef struct Decoding {
    const ImageRequest *request;
    uint64_t key;
    Image *image;
    Error error;
} Decoding;

typedef struct Decodings {
    ARRAY(Decoding *) list;
    const Loader *loader;
    int32_t done;
    double started;
} Decodings;

static void decode(void *context, size_t index)
{
    Decodings *all = context;
    Decoding *job = all->list.items[index];
    const ImageSource *source = &job->request->source;
    Text file = {0};
    if (source->bytes || file_read(source->path, MAX_IMAGE_MIB, &file, &job->error)) {
        job->image =
            image_decode(job->key, source->bytes ? source->bytes : file.data,
                         source->bytes ? source->size : file.size, job->request->srgb, &job->error);
        if (job->image) {
            image_make_mips(job->image);
        } else {
            error_fill(&job->error, FAULT_INPUT, "%s %s", source->path, job->error.message);
        }
    }
    text_release(&file);
    const size_t done = (size_t)system_atomic_add(&all->done, 1);
    if (all->loader->progress && system_seconds() - all->started > 0.5) {
        all->loader->progress("Textures", done, all->list.count);
    }
}

static uint64_t image_key(Staging *staging, const ImageRequest *request)
{
    const uint64_t content = request->source.bytes
                                 ? request->source.key
                                 : watch_add(staging->watch, request->source.path).stamp;
    return hash_string(content, !content        ? request->source.path
                                : request->srgb ? "sRGB image"
                                                : "linear image");
}

void staging_load_images(Staging *staging)
{
    Store *assets = &staging->loader->assets;
    Arena arena = {0};
    Map jobs = {0};
    Decodings all = {.loader = staging->loader, .started = system_seconds()};
    uint64_t *keys = ARENA_NEW(&arena, uint64_t, staging->images.count);
    for (size_t i = 0; i < staging->images.count; i++) {
        keys[i] = image_key(staging, &staging->images.items[i]);
        if (!store_find(assets, keys[i]) && !map_get(&jobs, keys[i])) {
            Decoding *job = ARENA_NEW(&arena, Decoding, 1);
            *job = (Decoding){.request = &staging->images.items[i], .key = keys[i]};
            map_put(&jobs, keys[i], job);
            ARRAY_PUSH(all.list, job);
        }
    }
    parallel_for(all.list.count, decode, &all);
    for (size_t i = 0; i < all.list.count; i++) {
        if (all.list.items[i]->image) {
            store_keep(assets, all.list.items[i]->key, all.list.items[i]->image);
        }
    }
    for (size_t i = 0; i < staging->images.count; i++) {
        const ImageRequest *request = &staging->images.items[i];
        *request->out = staging_hold(staging, store_find(assets, keys[i]));
        const Decoding *failed = *request->out ? NULL : map_get(&jobs, keys[i]);
        if (failed && request->optional) {
            node_warning(staging->diagnostics, request->node,
                         "a texture of the model is left out: %s", failed->error.message);
        } else if (failed) {
            node_error(staging->diagnostics, request->node, "%s", failed->error.message);
        }
    }
    staging->images.count = 0;
    free(all.list.items);
    map_release(&jobs);
    arena_release(&arena);
}

static bool load_sky_images(Staging *staging, const Image *images[6], uint64_t *key)
{
    const FileRef *files = staging->scene->file.environment.sky_files;
    for (int i = 0; i < 6 && files[i].path; i++) {
        ARRAY_PUSH(staging->images, (ImageRequest){.source.path = files[i].path,
                                                   .srgb = !staging->scene->raw,
                                                   .node = files[i].node,
                                                   .out = &images[i]});
    }
    staging_load_images(staging);
    for (int i = 0; i < 6 && files[i].path; i++) {
        if (!images[i]) {
            return false;
        }
        if (files[1].path &&
            (images[i]->width != images[i]->height || images[i]->width != images[0]->width)) {
            node_error(staging->diagnostics, files[i].node,
                       "the six faces must be squares of one size; this is %u by %u",
                       images[i]->width, images[i]->height);
            return false;
        }
        *key = HASH_VALUE(*key, images[i]->shared.key);
    }
    return true;
}

void staging_sky(Staging *staging)
{
    const Environment *environment = &staging->scene->file.environment;
    const Gradient *gradient = &environment->gradient;
    const bool raw = staging->scene->raw;
    const Image *images[6] = {0};
    uint64_t key = fields_hash(2U * raw + environment->sky_light, &gradient_table, gradient);
    if (!environment->sky || !load_sky_images(staging, images, &key)) {
        return;
    }
    const Sky *sky = store_find(&staging->loader->assets, key);
    if (!sky) {
        const Image *panorama =
            images[1]   ? sky_from_faces(key + 1, images)
            : images[0] ? shared_retain(images[0])
                        : sky_from_gradient(key + 1, color_linear(gradient->zenith, raw),
                                            color_linear(gradient->horizon, raw),
                                            color_linear(gradient->ground, raw));
        sky = store_keep(&staging->loader->assets, key,
                         sky_create(key, panorama, environment->sky_light));
        shared_release(panorama);
    }
    staging->stage->sky = staging_hold(staging, sky);
}
