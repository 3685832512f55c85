#include "asset/gltf/accessors.h"

enum { LARGEST_ELEMENT = sizeof(float[16]) };

static const char *const kind_words[] = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                         "MAT2",   "MAT3", "MAT4", NULL};
static const uint32_t component_counts[] = {1, 2, 3, 4, 4, 9, 16};

static size_t element_size(const Accessor *accessor)
{
    return (size_t)accessor->component_count * component_size(accessor->component_type);
}

static bool is_unsigned(uint32_t type)
{
    return type == COMPONENT_UNSIGNED_BYTE || type == COMPONENT_UNSIGNED_SHORT ||
           type == COMPONENT_UNSIGNED_INT;
}

/* A file's numbers need not be aligned. */
static uint32_t read_unsigned(const uint8_t *bytes, uint32_t type)
{
    if (type == COMPONENT_UNSIGNED_BYTE || type == COMPONENT_BYTE) {
        return bytes[0];
    }
    if (type == COMPONENT_UNSIGNED_SHORT || type == COMPONENT_SHORT) {
        uint16_t value = 0;
        memcpy(&value, bytes, sizeof value);
        return value;
    }
    uint32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    return value;
}

static float read_integer(const uint8_t *bytes, uint32_t type, bool is_normalized)
{
    const uint32_t bits = read_unsigned(bytes, type);
    float value = (float)bits;
    float largest = (float)UINT32_MAX;
    if (type == COMPONENT_BYTE) {
        value = (int8_t)bits;
        largest = INT8_MAX;
    } else if (type == COMPONENT_SHORT) {
        value = (int16_t)bits;
        largest = INT16_MAX;
    } else if (type == COMPONENT_UNSIGNED_BYTE) {
        largest = UINT8_MAX;
    } else if (type == COMPONENT_UNSIGNED_SHORT) {
        largest = UINT16_MAX;
    }
    return is_normalized ? MAX(value / largest, -1) : value;
}

void accessor_read(const Accessor *accessor, uint32_t element, float *out)
{
    const uint8_t *bytes = accessor->bytes + element * accessor->stride;
    const uint32_t type = accessor->component_type;
    if (type == COMPONENT_FLOAT) {
        memcpy(out, bytes, accessor->component_count * sizeof(float));
        return;
    }
    for (size_t i = 0; i < accessor->component_count; i++) {
        out[i] = read_integer(bytes + i * component_size(type), type, accessor->is_normalized);
    }
}

Vec3 accessor_vector(const Accessor *accessor, uint32_t element)
{
    float values[3] = {0};
    accessor_read(accessor, element, values);
    return gltf_vector(values);
}

uint32_t accessor_index(const Accessor *accessor, uint32_t element)
{
    return read_unsigned(accessor->bytes + element * accessor->stride, accessor->component_type);
}

static uint32_t read_component_type(Gltf *gltf, const Node *object)
{
    const Node *value = gltf_required(gltf, object, "componentType");
    const uint32_t type = gltf_whole(gltf, value, COMPONENT_FLOAT);
    if (component_size(type) == 0) {
        gltf_fail(gltf, value, "%u is not a type of component", type);
    }
    return type;
}

/* Points an accessor that has its count and types at the "bufferView" and "byteOffset" of its JSON.
 */
static void place_in_view(Gltf *gltf, Accessor *accessor)
{
    const Node *json = accessor->json;
    const uint32_t index = gltf_index(gltf, gltf_required(gltf, json, "bufferView"), &gltf->views);
    const uint64_t offset = gltf_whole(gltf, gltf_member(json, "byteOffset"), 0);
    const Bytes view = gltf_view(gltf, index);
    if (gltf->failed) {
        return;
    }
    const uint64_t size = element_size(accessor);
    const Node *stated = gltf_member(gltf->views.items[index], "byteStride");
    const uint64_t stride = gltf_whole(gltf, stated, 0);
    if (stride > 0 && stride < size) {
        gltf_fail(gltf, stated, "it is less than the %u bytes of an element", (uint32_t)size);
    }
    accessor->stride = stride > 0 ? stride : size;
    const uint64_t span =
        accessor->count ? (accessor->count - 1) * (uint64_t)accessor->stride + size : 0;
    if (offset > view.size || span > view.size - offset) {
        gltf_fail(gltf, json,
                  "%u elements from byte %llu do not fit in the %zu bytes of bufferViews[%u]",
                  accessor->count, (unsigned long long)offset, view.size, index);
        return;
    }
    accessor->bytes = view.data + offset;
}

/* Gives the accessor a copy of its elements, in which some are replaced. */
static void apply_sparse(Gltf *gltf, const Node *sparse, Accessor *accessor)
{
    Accessor indices = {.json = gltf_required(gltf, sparse, "indices"), .component_count = 1};
    indices.count = gltf_whole(gltf, gltf_required(gltf, sparse, "count"), 0);
    indices.component_type = read_component_type(gltf, indices.json);
    if (!is_unsigned(indices.component_type)) {
        gltf_fail(gltf, indices.json, "indices must be unsigned whole numbers");
    }
    Accessor values = *accessor;
    values.json = gltf_required(gltf, sparse, "values");
    values.count = indices.count;
    place_in_view(gltf, &indices);
    place_in_view(gltf, &values);
    const size_t size = element_size(accessor);
    if (!gltf_spend(gltf, accessor->json, (uint64_t)accessor->count + indices.count, size)) {
        return;
    }
    uint8_t *copy = ARENA_NEW(&gltf->arena, uint8_t, accessor->count * size + 1);
    for (size_t i = 0; i < accessor->count && accessor->stride > 0; i++) {
        memcpy(copy + i * size, accessor->bytes + i * accessor->stride, size);
    }
    for (uint32_t i = 0; i < indices.count; i++) {
        const uint32_t index = accessor_index(&indices, i);
        if (index >= accessor->count) {
            gltf_fail(gltf, indices.json, "it names element %u of only %u", index, accessor->count);
            return;
        }
        memcpy(copy + index * size, values.bytes + i * values.stride, size);
    }
    accessor->bytes = copy;
    accessor->stride = size;
}

static Accessor read_accessor(Gltf *gltf, const Node *json)
{
    static const uint8_t zeros[LARGEST_ELEMENT];
    const uint32_t kind = gltf_word(gltf, gltf_required(gltf, json, "type"), kind_words);
    Accessor accessor = {.json = json,
                         .bytes = zeros,
                         .kind = 1U << kind,
                         .component_count = component_counts[kind]};
    accessor.count = gltf_whole(gltf, gltf_required(gltf, json, "count"), 0);
    accessor.component_type = read_component_type(gltf, json);
    accessor.is_normalized = gltf_flag(gltf, json, "normalized");
    if (gltf_member(json, "bufferView")) {
        place_in_view(gltf, &accessor);
    }
    const Node *sparse = gltf_object(gltf, json, "sparse");
    if (sparse && !gltf->failed) {
        apply_sparse(gltf, sparse, &accessor);
    }
    return gltf->failed ? (Accessor){0} : accessor;
}

static Accessor of_kinds(Gltf *gltf, const Node *named_at, Accessor accessor, uint32_t kinds)
{
    if (gltf->failed || (accessor.kind & kinds) != 0) {
        return gltf->failed ? (Accessor){0} : accessor;
    }
    Text expected = {0};
    for (size_t i = 0; kind_words[i]; i++) {
        if (kinds & (1U << i)) {
            text_format(&expected, "%s%s", expected.size ? " or " : "", kind_words[i]);
        }
    }
    gltf_fail(gltf, named_at, "expected an accessor whose type is %s", expected.data);
    text_release(&expected);
    return (Accessor){0};
}

Accessor gltf_accessor(Gltf *gltf, const Node *index, uint32_t kinds)
{
    const uint32_t number = gltf_index(gltf, index, &gltf->accessors);
    if (number == NO_INDEX) {
        return (Accessor){0};
    }
    Accessor *accessor = &gltf->read_accessors[number];
    if (!accessor->json) {
        *accessor = read_accessor(gltf, gltf->accessors.items[number]);
    }
    return of_kinds(gltf, index, *accessor, kinds);
}

Accessor gltf_at_least(Gltf *gltf, Accessor accessor, uint32_t count)
{
    if (accessor.json && accessor.count < count) {
        gltf_fail(gltf, accessor.json, "it has %u elements, and %u are needed", accessor.count,
                  count);
        return (Accessor){0};
    }
    return accessor;
}

/* The file's own accessor, `json`, then says only whether it is normalised. */
static Accessor find_in_draco(Gltf *gltf, const DracoMesh *mesh, const Node *json, const Node *id)
{
    const uint32_t wanted = gltf_whole(gltf, id, NO_INDEX);
    for (size_t i = 0; i < mesh->attribute_count; i++) {
        const DracoAttribute *attribute = &mesh->attributes[i];
        const uint32_t width = attribute->component_count;
        if (attribute->id == wanted && width >= 1 && width <= 4) {
            return (Accessor){.json = json,
                              .bytes = attribute->values,
                              .stride = (size_t)width * component_size(attribute->component_type),
                              .count = mesh->vertex_count,
                              .kind = ACCESSOR_SCALAR << (width - 1),
                              .component_type = attribute->component_type,
                              .component_count = width,
                              .is_normalized = gltf_flag(gltf, json, "normalized")};
        }
    }
    gltf_fail(gltf, id, "the compressed mesh has no attribute %u", wanted);
    return (Accessor){0};
}

Accessor gltf_attribute(Gltf *gltf, const GltfPrimitive *primitive, const char *name,
                        uint32_t kinds)
{
    const Node *index = gltf_member(gltf_object(gltf, primitive->json, "attributes"), name);
    const Node *draco = gltf_extension(gltf, primitive->json, "KHR_draco_mesh_compression");
    const Node *id = gltf_member(gltf_object(gltf, draco, "attributes"), name);
    if (!index || !id) {
        return gltf_accessor(gltf, index, kinds);
    }
    const Node *json = gltf_item(gltf, index, &gltf->accessors);
    return of_kinds(gltf, id, find_in_draco(gltf, primitive->draco, json, id), kinds);
}

Accessor gltf_indices(Gltf *gltf, const GltfPrimitive *primitive)
{
    if (primitive->draco) {
        return (Accessor){.json = primitive->json,
                          .bytes = (const uint8_t *)primitive->draco->indices,
                          .stride = sizeof(uint32_t),
                          .count = (uint32_t)primitive->draco->index_count,
                          .component_type = COMPONENT_UNSIGNED_INT,
                          .component_count = 1};
    }
    const Accessor indices =
        gltf_accessor(gltf, gltf_member(primitive->json, "indices"), ACCESSOR_SCALAR);
    if (indices.json && indices.component_type == COMPONENT_FLOAT) {
        gltf_fail(gltf, indices.json, "indices must be whole numbers");
        return (Accessor){0};
    }
    return indices;
}
