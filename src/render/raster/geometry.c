#include "render/raster/geometry.h"

#include <assert.h>
#include <stdlib.h>

enum { ENTITIES_AT_ONCE = 1 << 16 };
static_assert(sizeof(Entity) == ENTITY_ROWS * sizeof(float4), "an entity is whole rows");

/* They go up in pieces, since the host has no use for the whole. */
static void send_turned_entities(const PassContext *context, GpuResource *buffer)
{
    const uint32_t count = context->frame->scenery->entities->count;
    Entity *piece = NEW(Entity, MIN(count, ENTITIES_AT_ONCE));
    for (uint32_t first = 0; first < count; first += ENTITIES_AT_ONCE) {
        const EntityRange range = {.first = first, .count = MIN(count - first, ENTITIES_AT_ONCE)};
        frame_copy_entities(context->frame, range, piece);
        gpu_upload(context->gpu, buffer, first * sizeof(Entity), piece,
                   range.count * sizeof(Entity));
    }
    free(piece);
}

static GpuResource *send_entities(GeometryPass *pass, const PassContext *context)
{
    const Expansion *expansion = context->frame->scenery->entities;
    const double epoch = context->frame->epoch;
    const bool is_turned = epoch != 0;
    const uint64_t key =
        is_turned ? HASH_VALUE(expansion->shared.key, epoch) : expansion->shared.key;
    if (pass_must_make(context, &pass->entities, key)) {
        const GpuBufferDesc desc = {
            .label = "entities", .size = expansion->count * sizeof(Entity), .format = GPU_RGBA32U};
        pass->entities.resource = gpu_buffer_create(context->gpu, &desc);
        if (is_turned) {
            send_turned_entities(context, pass->entities.resource);
        } else {
            gpu_upload(context->gpu, pass->entities.resource, 0, expansion->entities, desc.size);
        }
    }
    return pass->entities.resource;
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
    const struct ParentsConstants constants = {.count = count};
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    bindings.resources[SLOT_ENTITIES] = entities;
    bindings.writable[WRITABLE_OUTPUT] = parents;
    pass_dispatch(context, (Variant){.program = PROGRAM_PARENTS}, &bindings,
                  groups_for(MIN(count, PARENTS_ACROSS), PARENTS_GROUP),
                  groups_for(count, PARENTS_ACROSS));
    return parents;
}

Geometry geometry_place(GeometryPass *pass, const PassContext *context)
{
    GpuResource *entities = send_entities(pass, context);
    return (Geometry){.entities = entities,
                      .parents = place_parents(pass, context, entities),
                      .parts = context->uploads->parts};
}

void geometry_bind(const Geometry *geometry, GpuBindings *bindings)
{
    bindings->resources[SLOT_ENTITIES] = geometry->entities;
    bindings->resources[SLOT_PARENTS] = geometry->parents;
    bindings->resources[SLOT_PARTS] = geometry->parts;
}
