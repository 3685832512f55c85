#include "render/raster/geometry.h"

#include <assert.h>
#include <stdlib.h>

enum { ENTITIES_AT_ONCE = 1 << 16 };
static_assert(sizeof(Entity) == ENTITY_ROWS * sizeof(float4), "an entity is whole rows");

/* Sends the ranges one after another. They go up in pieces, since the host has no use for the
 * whole. */
static void send_turned_entities(const PassContext *context, const EntityRange *ranges,
                                 size_t range_count, GpuResource *buffer)
{
    Entity *piece = NEW(Entity, MIN(context->frame->scenery->entities->count, ENTITIES_AT_ONCE));
    uint32_t waiting = 0;
    uint64_t sent = 0;
    for (size_t i = 0; i < range_count; i++) {
        for (EntityRange rest = ranges[i]; rest.count > 0;) {
            const EntityRange taken = {.first = rest.first,
                                       .count = MIN(rest.count, ENTITIES_AT_ONCE - waiting)};
            frame_copy_entities(context->frame, taken, piece + waiting);
            waiting += taken.count;
            rest =
                (EntityRange){.first = rest.first + taken.count, .count = rest.count - taken.count};
            if (waiting == ENTITIES_AT_ONCE || (rest.count == 0 && i + 1 == range_count)) {
                gpu_upload(context->gpu, buffer, sent * sizeof(Entity), piece,
                           waiting * sizeof(Entity));
                sent += waiting;
                waiting = 0;
            }
        }
    }
    free(piece);
}

/* The GPU writes over the keyed ones, so which those are is part of it. */
static uint64_t entities_key(const FrameData *frame)
{
    const uint64_t key = HASH_VALUE(frame->scenery->entities->shared.key, frame->epoch);
    return HASH_VALUE(key, frame->scenery->motion.movers_key);
}

static GpuResource *send_entities(GeometryPass *pass, const PassContext *context)
{
    const Scenery *scenery = context->frame->scenery;
    const Expansion *expansion = scenery->entities;
    if (pass_must_make(context, &pass->entities, entities_key(context->frame))) {
        const GpuBufferDesc desc = {.label = "entities",
                                    .size = expansion->count * sizeof(Entity),
                                    .format = GPU_RGBA32U,
                                    .writable = scenery->motion.moved_count > 0};
        pass->entities.resource = gpu_buffer_create(context->gpu, &desc);
        if (context->frame->epoch != 0) {
            const EntityRange all = {.count = expansion->count};
            send_turned_entities(context, &all, 1, pass->entities.resource);
        } else {
            gpu_upload(context->gpu, pass->entities.resource, 0, expansion->entities, desc.size);
        }
    }
    return pass->entities.resource;
}

/* A copy of the keyed entities, which their keys are added to. Null if there are none. */
static GpuResource *send_unkeyed(GeometryPass *pass, const PassContext *context)
{
    const MotionTables *motion = &context->frame->scenery->motion;
    if (motion->moved_count == 0) {
        return NULL;
    }
    if (pass_must_make(context, &pass->unkeyed, entities_key(context->frame))) {
        const GpuBufferDesc desc = {.label = "keyed entities",
                                    .size = motion->moved_count * sizeof(Entity),
                                    .format = GPU_RGBA32U};
        pass->unkeyed.resource = gpu_buffer_create(context->gpu, &desc);
        send_turned_entities(context, motion->movers.items, motion->movers.count,
                             pass->unkeyed.resource);
    }
    return pass->unkeyed.resource;
}

static GpuResource *place_parents(GeometryPass *pass, const PassContext *context,
                                  GpuResource *entities)
{
    const uint32_t count = context->frame->scenery->entities->parent_count;
    if (!count) {
        return context->uploads->parts; /* The slot must hold some floats, though none is read. */
    }
    GpuResource *parents = pass_buffer(context, &pass->parents, "parents", GPU_RGBA32F,
                                       count * sizeof(struct Transform));
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    bindings.resources[SLOT_ENTITIES] = entities;
    bindings.writable[WRITABLE_OUTPUT] = parents;
    pass_dispatch_threads(context, PROGRAM_PARENTS, &bindings,
                          (struct ThreadConstants){.count = count});
    return parents;
}

Geometry geometry_place(GeometryPass *pass, const PassContext *context)
{
    GpuResource *entities = send_entities(pass, context);
    const Poses poses = motion_play(&pass->motion, context, send_unkeyed(pass, context), entities);
    return (Geometry){.entities = entities,
                      .parents = place_parents(pass, context, entities),
                      .parts = context->uploads->parts,
                      .posed_parts = context->uploads->posed_parts,
                      .rigs = context->uploads->rigs,
                      .poses = poses};
}

void geometry_bind(const Geometry *geometry, GpuBindings *bindings)
{
    bindings->resources[SLOT_ENTITIES] = geometry->entities;
    bindings->resources[SLOT_PARENTS] = geometry->parents;
    bindings->resources[SLOT_PARTS] = geometry->parts;
    bindings->resources[SLOT_POSED_PARTS] = geometry->posed_parts;
    bindings->resources[SLOT_POSES] = geometry->poses.outputs;
    bindings->resources[SLOT_RIGS] = geometry->rigs;
}
