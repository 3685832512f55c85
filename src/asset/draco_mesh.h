/* A mesh as Draco unpacks it. C++ includes this too. */
#ifndef ASSET_DRACO_MESH_H
#define ASSET_DRACO_MESH_H

#include <stddef.h>
#include <stdint.h>

/* The kinds of number in a glTF file, by its own codes. */
enum {
    COMPONENT_BYTE = 5120,
    COMPONENT_UNSIGNED_BYTE = 5121,
    COMPONENT_SHORT = 5122,
    COMPONENT_UNSIGNED_SHORT = 5123,
    COMPONENT_UNSIGNED_INT = 5125,
    COMPONENT_FLOAT = 5126,
};

/* In bytes; 0 for an unknown code. */
static inline uint32_t component_size(uint64_t type)
{
    switch (type) {
    case COMPONENT_BYTE:
    case COMPONENT_UNSIGNED_BYTE:
        return 1;
    case COMPONENT_SHORT:
    case COMPONENT_UNSIGNED_SHORT:
        return 2;
    case COMPONENT_UNSIGNED_INT:
    case COMPONENT_FLOAT:
        return 4;
    default:
        return 0;
    }
}

typedef struct DracoAttribute {
    uint32_t id, component_type, component_count;
    const uint8_t *values; /* Tightly packed, for each vertex. */
    size_t size;
} DracoAttribute;

typedef struct DracoMesh {
    uint32_t vertex_count;
    const uint32_t *indices; /* Of triangles. */
    size_t index_count;
    DracoAttribute *attributes;
    size_t attribute_count;
} DracoMesh;

#endif
