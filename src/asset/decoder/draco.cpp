#include "asset/decoder/draco.h"

#include <draco/compression/decode.h>

#include <cstring>

/* 0 for a type that glTF lacks. */
static uint32_t component_type_of(draco::DataType type)
{
    switch (type) {
    case draco::DT_INT8:
        return COMPONENT_BYTE;
    case draco::DT_UINT8:
        return COMPONENT_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return COMPONENT_SHORT;
    case draco::DT_UINT16:
        return COMPONENT_UNSIGNED_SHORT;
    case draco::DT_UINT32:
        return COMPONENT_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return COMPONENT_FLOAT;
    default:
        return 0;
    }
}

/* Draco keeps each different value once, so they are spelled out for every vertex. */
static DracoAttribute copy_attribute(const draco::PointAttribute &source, uint32_t vertex_count)
{
    DracoAttribute attribute = {};
    attribute.id = source.unique_id();
    attribute.component_type = component_type_of(source.data_type());
    attribute.component_count = static_cast<uint8_t>(source.num_components());
    const size_t stride =
        size_t{attribute.component_count} * component_size(attribute.component_type);
    attribute.size = stride * vertex_count;
    uint8_t *values = new uint8_t[attribute.size];
    for (uint32_t i = 0; i < vertex_count; i++) {
        std::memcpy(values + i * stride, source.GetAddressOfMappedIndex(draco::PointIndex(i)),
                    stride);
    }
    attribute.values = values;
    return attribute;
}

static uint32_t *copy_indices(const draco::Mesh &source)
{
    uint32_t *indices = new uint32_t[size_t{3} * source.num_faces()];
    for (uint32_t face = 0; face < source.num_faces(); face++) {
        for (size_t corner = 0; corner < 3; corner++) {
            indices[size_t{3} * face + corner] =
                source.face(draco::FaceIndex(face))[corner].value();
        }
    }
    return indices;
}

DracoMesh draco_unpack(const uint8_t *block, size_t size)
{
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(block), size);
    draco::Decoder decoder;
    draco::Mesh source;
    DracoMesh mesh = {};
    if (!decoder.DecodeBufferToGeometry(&buffer, &source).ok()) {
        return mesh;
    }
    mesh.vertex_count = source.num_points();
    mesh.index_count = size_t{3} * source.num_faces();
    mesh.indices = copy_indices(source);
    mesh.attributes = new DracoAttribute[source.num_attributes()];
    for (int32_t i = 0; i < source.num_attributes(); i++) {
        const draco::PointAttribute &attribute = *source.attribute(i);
        if (component_type_of(attribute.data_type()) != 0) {
            mesh.attributes[mesh.attribute_count] = copy_attribute(attribute, mesh.vertex_count);
            mesh.attribute_count++;
        }
    }
    return mesh;
}
