/* Keeps a stage's data on the GPU, by content, along with the frame's own targets and buffers. */
#include "render/passes.h"
#include "render/samplers.h"

#include <stdlib.h>
#include <string.h>

Renderer *renderer_create(Gpu *gpu)
{
    Renderer *renderer = NEW(Renderer, 1);
    renderer->gpu = gpu;
    samplers_set_fixed(gpu);
    renderer->mutex = mutex_create();
    return renderer;
}

void renderer_destroy(Renderer *renderer)
{
    if (renderer) {
        for (int i = 0; i < KEPT_COUNT; i++) {
            shared_release(renderer->kept[i].resource);
        }
        store_release(&renderer->uploads);
        store_release(&renderer->pipelines);
        map_release(&renderer->stage_pipelines);
        shared_release(renderer->stage);
        mutex_destroy(renderer->mutex);
        free(renderer);
    }
}

static bool needs_making(Renderer *renderer, Kept which, uint64_t key)
{
    if (renderer->kept[which].resource && renderer->kept[which].key == key) {
        return false;
    }
    shared_release(renderer->kept[which].resource);
    renderer->kept[which].key = key;
    return true;
}

GpuResource *keep_target(Renderer *renderer, Kept which, const GpuTextureDesc *desc)
{
    const uint32_t facts[] = {desc->width, desc->height, desc->samples, desc->format};
    if (needs_making(renderer, which, HASH_VALUE(0, facts))) {
        renderer->kept[which].resource = gpu_texture_create(renderer->gpu, desc);
    }
    return renderer->kept[which].resource;
}

GpuResource *keep_buffer(Renderer *renderer, Kept which, const char *label, GpuFormat format,
                         uint64_t size)
{
    if (needs_making(renderer, which, size)) {
        renderer->kept[which].resource =
            gpu_buffer_create(renderer->gpu, &(GpuBufferDesc){label, size, format, true});
    }
    return renderer->kept[which].resource;
}

static GpuResource *find_upload(Renderer *renderer, uint64_t key)
{
    return (GpuResource *)store_find(&renderer->uploads, key);
}

static GpuResource *add_buffer(Renderer *renderer, uint64_t key, const GpuBufferDesc *desc)
{
    return (GpuResource *)store_keep(&renderer->uploads, key,
                                     gpu_buffer_create(renderer->gpu, desc));
}

GpuResource *resident_bytes(Renderer *renderer, uint64_t key, const GpuBufferDesc *desc,
                            const void *bytes)
{
    key = hash_string(key, desc->label);
    GpuResource *buffer = find_upload(renderer, key);
    if (!buffer) {
        gpu_upload(renderer->gpu, buffer = add_buffer(renderer, key, desc), 0, bytes, desc->size);
    }
    return buffer;
}

GpuResource *resident_image(Renderer *renderer, const Image *image)
{
    static const GpuFormat formats[] = {GPU_RGBA8, GPU_RGBA8_SRGB, GPU_RGBA16F};
    if (!image) {
        return keep_target(
            renderer, KEPT_WHITE,
            &(GpuTextureDesc){"white", 1, 1, 1, GPU_RGBA8, 1, (void *[]){&(uint32_t){UINT32_MAX}}});
    }
    GpuResource *texture = find_upload(renderer, image->shared.key);
    if (!texture) {
        texture = gpu_texture_create(renderer->gpu,
                                     &(GpuTextureDesc){"texture", image->width, image->height, 1,
                                                       formats[image->format], image->mip_count,
                                                       image->mips});
        store_keep(&renderer->uploads, image->shared.key, texture);
    }
    return texture;
}

GpuResource *resident_mesh(Renderer *renderer, const Mesh *mesh)
{
    GpuResource *buffer = find_upload(renderer, mesh->shared.key);
    if (!buffer) {
        const uint64_t vertices = mesh->vertices.count * sizeof(Vertex),
                       indices = mesh->indices.count * sizeof(uint32_t);
        buffer = add_buffer(renderer, mesh->shared.key,
                            &(GpuBufferDesc){.label = "mesh", .size = vertices + indices});
        gpu_upload(renderer->gpu, buffer, indices, mesh->vertices.items, vertices);
        gpu_upload(renderer->gpu, buffer, 0, mesh->indices.items, indices);
    }
    return buffer;
}

/* Written out in pieces, since the host has no use for the list. */
static GpuResource *resident_instances(Renderer *renderer)
{
    enum { PIECE = 1 << 19 };
    const Stage *stage = renderer->stage;
    const uint64_t key = hash_string(stage->layout_key, "instances");
    GpuResource *buffer = find_upload(renderer, key);
    if (buffer) {
        return buffer;
    }
    buffer =
        add_buffer(renderer, key,
                   &(GpuBufferDesc){"instances", (uint64_t)stage->instance_count * sizeof(Instance),
                                    GPU_RG32U, false});
    Instance *piece = NEW(Instance, MIN(stage->instance_count, PIECE));
    uint64_t count = 0, sent = 0;
    for (size_t b = 0; b < stage->batches.count; b++) {
        for (const InstanceRange *run = stage->batches.items[b].first_range; run; run = run->next) {
            for (uint32_t i = 0; i < run->entity_count * run->part_count; i++) {
                piece[count++] = (Instance){run->first_entity + i / run->part_count,
                                            run->first_part + i % run->part_count};
                if (count == PIECE || sent + count == stage->instance_count) {
                    gpu_upload(renderer->gpu, buffer, sent * sizeof *piece, piece,
                               count * sizeof *piece);
                    sent += count;
                    count = 0;
                }
            }
        }
    }
    free(piece);
    return buffer;
}

static MaterialConstants look_constants(const GpuMaterial *look, bool raw)
{
    const Material *m = &look->values;
    MaterialConstants c = {
        .diffuse = color_linear(m->diffuse, raw),
        .opacity = material_opacity(m),
        .ambient = color_linear(m->ambient, raw),
        .cutoff = m->alpha_cutoff,
        .specular = color_linear(m->specular, raw),
        .shininess = m->shininess,
        .emissive = glms_vec3_scale(color_linear(m->emissive, raw), m->emissive_intensity),
        .rim = m->emissive_mode == EMISSIVE_RIM,
        .metallic = m->metallic,
        .roughness = m->roughness,
        .ao_strength = look->ao_strength,
        .height_scale = m->height_scale,
        .normal_scale = {m->normal_scale, m->normal_flip_y ? -m->normal_scale : m->normal_scale},
        .shading = m->shading,
        .alpha_mode = m->alpha_mode,
        .ambient_given = GIVEN(material_table, m, ambient)};
    for (int map = 0; map < MAP_COUNT; map++) {
        c.maps |= look->maps[map] ? 1U << map : 0;
        for (int axis = 0; axis < 2; axis++) {
            const float *row = look->sampling[map].uv_from_mesh[axis];
            c.uv_rows[map][axis] = VEC4(row[0], row[1], row[2], (float)look->sampling[map].uv_set);
        }
    }
    return c;
}

static void upload_user_textures(Renderer *renderer, const UserShader *user)
{
    for (uint32_t i = 0; i < user->texture_count; i++) {
        resident_image(renderer, user->textures[i].image);
    }
}

static void upload_looks(Renderer *renderer)
{
    const Stage *stage = renderer->stage;
    const size_t size = stage->looks.count * LOOK_STRIDE;
    uint8_t *block = memory_alloc(size, 1);
    for (size_t i = 0; i < stage->looks.count; i++) {
        const GpuMaterial *look = stage->looks.items[i];
        const MaterialConstants constants = look_constants(look, stage->scene.raw);
        memcpy(block + i * LOOK_STRIDE, &constants, sizeof constants);
        for (int map = 0; map < MAP_COUNT; map++) {
            resident_image(renderer, look->maps[map]);
        }
        upload_user_textures(renderer, &look->surface);
        upload_user_textures(renderer, &look->deform);
    }
    renderer->looks = resident_bytes(renderer, hash_bytes(0, block, size),
                                     &(GpuBufferDesc){.label = "materials", .size = size}, block);
    free(block);
}

static void upload_parts(Renderer *renderer)
{
    const Stage *stage = renderer->stage;
    const size_t size = stage->parts.count * 3 * sizeof(Vec4);
    Vec4 *rows = memory_alloc(size, 1);
    for (size_t i = 0; i < stage->parts.count; i++) {
        memcpy(rows + 3 * i, glms_mat4_transpose(stage->parts.items[i]).col, 3 * sizeof(Vec4));
    }
    renderer->parts = resident_bytes(renderer, hash_bytes(0, rows, size),
                                     &(GpuBufferDesc){"parts", size, GPU_RGBA32F, false}, rows);
    free(rows);
}

/* Written out in pieces, since the host has no use for them. */
static void upload_turned_entities(Renderer *renderer, double epoch)
{
    enum { PIECE = 1 << 16 };
    const Scene *scene = &renderer->stage->scene;
    const uint32_t count = scene->expansion->count;
    Entity *piece = NEW(Entity, MIN(count, PIECE));
    for (uint32_t first = 0; first < count; first += PIECE) {
        const uint32_t size = MIN(count - first, PIECE);
        for (uint32_t i = 0; i < size; i++) {
            piece[i] = scene->expansion->entities[first + i];
            piece[i].rotation = entity_rotation(scene, first + i, epoch);
        }
        gpu_upload(renderer->gpu, renderer->entities, (uint64_t)first * sizeof(Entity), piece,
                   size * sizeof(Entity));
    }
    free(piece);
}

void upload_entities(Renderer *renderer, double epoch)
{
    const Expansion *expansion = renderer->stage->scene.expansion;
    renderer->epoch = epoch;
    const bool is_turned = epoch != 0 && expansion->spins;
    const uint64_t key =
        is_turned ? HASH_VALUE(expansion->shared.key, epoch) : expansion->shared.key;
    if (needs_making(renderer, KEPT_ENTITIES, key)) {
        const GpuBufferDesc desc = {.label = "entities",
                                    .size = (uint64_t)expansion->count * sizeof(Entity),
                                    .format = GPU_RGBA32U};
        renderer->entities = gpu_buffer_create(renderer->gpu, &desc);
        renderer->kept[KEPT_ENTITIES].resource = renderer->entities;
        if (is_turned) {
            upload_turned_entities(renderer, epoch);
        } else {
            gpu_upload(renderer->gpu, renderer->entities, 0, expansion->entities, desc.size);
        }
    }
}

void renderer_set_stage(Renderer *renderer, const Stage *stage)
{
    shared_retain(stage);
    shared_release(renderer->stage);
    renderer->stage = stage;
    map_release(&renderer->stage_pipelines);
    mutex_lock(renderer->mutex);
    /* Views and shaders come and go, so pipelines are dropped only once many have piled up. */
    if (renderer->pipelines.current.count > 64) {
        store_sweep(&renderer->pipelines);
    }
    mutex_unlock(renderer->mutex);

    renderer->instances = resident_instances(renderer);
    upload_parts(renderer);
    upload_looks(renderer);
    upload_guides(renderer);
    upload_user_textures(renderer, &stage->post);
    const Image *const sky[] = {NULL, stage->sky ? stage->sky->panorama : NULL,
                                stage->sky ? stage->sky->reflections : NULL,
                                stage->sky ? stage->sky->irradiance : NULL};
    for (size_t i = 0; i < COUNT_OF(sky); i++) {
        resident_image(renderer, sky[i]);
    }
    renderer->largest_batch = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        resident_mesh(renderer, batch->mesh);
        renderer->largest_batch =
            MAX(renderer->largest_batch, batch_is_large(batch) ? batch->instance_count : 0);
    }
    store_sweep(&renderer->uploads);
}
