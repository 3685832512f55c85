/* Typed lists of numbers in a file's buffers. */
#ifndef ASSET_GLTF_ACCESSORS_H
#define ASSET_GLTF_ACCESSORS_H

#include "asset/gltf/reader.h"

/* The kinds of element, as bits. */
enum {
    ACCESSOR_SCALAR = 1 << 0,
    ACCESSOR_VEC2 = 1 << 1,
    ACCESSOR_VEC3 = 1 << 2,
    ACCESSOR_VEC4 = 1 << 3,
    ACCESSOR_MAT4 = 1 << 6, /* Nothing that is read takes a smaller matrix. */
};

/* Every element is known to lie within the bytes. Zeroed is none. */
typedef struct Accessor {
    const Node *json;
    const uint8_t *bytes;
    size_t stride; /* 0 if all the elements are zeros. */
    uint32_t count, kind, component_type, component_count;
    bool is_normalized;
} Accessor;

/* The one at `index`, which must be of one of these kinds. None for null, or after a failure. */
Accessor gltf_accessor(Gltf *gltf, const Node *index, uint32_t kinds);

/* The same for an attribute or the indices of a primitive, which Draco may hold. */
Accessor gltf_attribute(Gltf *gltf, const GltfPrimitive *primitive, const char *name,
                        uint32_t kinds);
Accessor gltf_indices(Gltf *gltf, const GltfPrimitive *primitive);

/* Fails, and returns none, if it has fewer elements than this. Accepts none. */
Accessor gltf_at_least(Gltf *gltf, Accessor accessor, uint32_t count);

void accessor_read(const Accessor *accessor, uint32_t element, float *out); /* Each component. */
Vec3 accessor_vector(const Accessor *accessor, uint32_t element);    /* A VEC3, in our space. */
uint32_t accessor_index(const Accessor *accessor, uint32_t element); /* For unsigned scalars. */

#endif
