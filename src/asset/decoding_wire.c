#include "asset/decoding_wire.h"

#include "format/limits.h"

void wire_decoding_job(Wire *wire, Arena *arena, DecodingJob *job)
{
    WIRE_VALUE(wire, job->format);
    wire_count(wire, &job->count, sizeof(Bytes));
    if (wire_receives(wire)) {
        job->blocks = ARENA_NEW(arena, Bytes, job->count);
    }
    for (size_t i = 0; i < job->count; i++) {
        Bytes block = job->blocks[i];
        block.data = wire_items(wire, arena, block.data, &block.size, 1);
        if (wire_receives(wire)) {
            job->blocks[i] = block;
        }
    }
}

static bool is_valid_side(uint32_t side)
{
    return side >= 1 && side <= MAX_TEXTURE_SIDE;
}

void wire_decoding_news(Wire *wire, Arena *arena, DecodingNews *news)
{
    wire_string(wire, arena, &news->refusal);
    WIRE_VALUE(wire, news->width);
    WIRE_VALUE(wire, news->height);
    wire_require(wire,
                 news->refusal || (is_valid_side(news->width) && is_valid_side(news->height)));
}

static void wire_attribute(Wire *wire, Arena *arena, DracoAttribute *attribute, uint64_t count)
{
    WIRE_VALUE(wire, attribute->id);
    WIRE_VALUE(wire, attribute->component_type);
    WIRE_VALUE(wire, attribute->component_count);
    attribute->values = wire_items(wire, arena, attribute->values, &attribute->size, 1);
    const uint64_t size = component_size(attribute->component_type);
    wire_require(wire, size > 0 && attribute->component_count <= UINT8_MAX &&
                           attribute->size == count * attribute->component_count * size);
}

void wire_draco_mesh(Wire *wire, Arena *arena, DracoMesh *mesh)
{
    WIRE_VALUE(wire, mesh->vertex_count);
    mesh->indices = wire_items(wire, arena, mesh->indices, &mesh->index_count, sizeof(uint32_t));
    wire_count(wire, &mesh->attribute_count, sizeof(DracoAttribute));
    if (wire_receives(wire)) {
        mesh->attributes = ARENA_NEW(arena, DracoAttribute, mesh->attribute_count);
    }
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        wire_attribute(wire, arena, &mesh->attributes[i], mesh->vertex_count);
    }
}
