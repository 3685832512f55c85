/* Reads buffers, and the views of them, which EXT_meshopt_compression may have packed. */
#include "asset/gltf/reader.h"

#include <meshoptimizer.h>

enum { PACKED_ATTRIBUTES, PACKED_TRIANGLES, PACKED_INDICES };
enum { FILTERED_NOT, FILTERED_OCTAHEDRAL, FILTERED_QUATERNION, FILTERED_EXPONENTIAL };

typedef struct Packing {
    uint32_t mode, filter, count, stride;
} Packing;

static Bytes read_buffer_file(Gltf *gltf, const Node *uri)
{
    const char *path = gltf_file_uri(gltf, uri);
    Watch *watch = &gltf->model->watch;
    const size_t known = watch->files.count;
    const FileInfo info = watch_add(watch, path);
    if (watch->files.count > known) {
        gltf_allow_for_file(gltf, info.size);
    }
    if (!gltf_spend(gltf, uri, info.size, 1)) {
        return (Bytes){0};
    }
    Text file = {0};
    Error error;
    if (!file_read(path, MAX_MODEL_MIB, &file, &error)) {
        gltf_fail(gltf, uri, "%s", error.message);
    }
    ARRAY_PUSH(gltf->files, file);
    return (Bytes){.data = (const uint8_t *)text_string(&file), .size = file.size};
}

static Bytes read_buffer(Gltf *gltf, uint32_t index)
{
    const Node *buffer = gltf->buffers.items[index];
    const Node *uri = gltf_member(buffer, "uri");
    const Node *length = gltf_member(buffer, "byteLength");
    Bytes bytes = gltf->binary_chunk;
    if (uri) {
        bytes = gltf_data_uri(gltf, uri);
        if (!bytes.data && !gltf->failed) {
            bytes = read_buffer_file(gltf, uri);
        }
    } else if (index > 0 || !bytes.data) {
        gltf_fail(gltf, buffer, "it has no \"uri\", and there is no binary chunk for it");
    }
    const uint32_t stated = gltf_whole(gltf, length, 0);
    if (stated > bytes.size) {
        gltf_fail(gltf, length, "the buffer is truncated: it has %zu bytes, not %u", bytes.size,
                  stated);
    }
    return gltf->failed ? (Bytes){0} : bytes;
}

/* For an object with a "buffer", a "byteOffset" and a "byteLength". */
static Bytes read_range(Gltf *gltf, const Node *range)
{
    const uint32_t index = gltf_index(gltf, gltf_required(gltf, range, "buffer"), &gltf->buffers);
    const uint64_t offset = gltf_whole(gltf, gltf_member(range, "byteOffset"), 0);
    const uint64_t size = gltf_whole(gltf, gltf_required(gltf, range, "byteLength"), 0);
    if (gltf->failed) {
        return (Bytes){0};
    }
    Bytes *buffer = &gltf->buffer_bytes[index];
    if (!buffer->data) {
        *buffer = read_buffer(gltf, index);
    }
    const uint64_t end = offset + size;
    if (end > buffer->size) {
        gltf_fail(gltf, range, "it ends at byte %llu, past the %zu of buffers[%u]",
                  (unsigned long long)end, buffer->size, index);
    }
    return gltf->failed ? (Bytes){0} : (Bytes){.data = buffer->data + offset, .size = size};
}

/* meshoptimizer asserts all this. */
static bool is_allowed(Packing packing)
{
    enum { LARGEST_STRIDE = 256 };
    const uint32_t stride = packing.stride;
    if (packing.mode != PACKED_ATTRIBUTES) {
        const bool is_whole = packing.mode == PACKED_INDICES || packing.count % 3 == 0;
        return is_whole && packing.filter == FILTERED_NOT && (stride == 2 || stride == 4);
    }
    if (packing.filter == FILTERED_OCTAHEDRAL) {
        return stride == 4 || stride == 8;
    }
    if (packing.filter == FILTERED_QUATERNION) {
        return stride == 8;
    }
    return stride > 0 && stride % 4 == 0 && stride <= LARGEST_STRIDE;
}

/* These decoders are made for data that may be anything, so they need no helper. */
static bool unpack(Packing packing, Bytes packed, uint8_t *out)
{
    const size_t count = packing.count;
    const size_t stride = packing.stride;
    if (packing.mode == PACKED_TRIANGLES) {
        return meshopt_decodeIndexBuffer(out, count, stride, packed.data, packed.size) == 0;
    }
    if (packing.mode == PACKED_INDICES) {
        return meshopt_decodeIndexSequence(out, count, stride, packed.data, packed.size) == 0;
    }
    if (meshopt_decodeVertexBuffer(out, count, stride, packed.data, packed.size) != 0) {
        return false;
    }
    if (packing.filter == FILTERED_OCTAHEDRAL) {
        meshopt_decodeFilterOct(out, count, stride);
    } else if (packing.filter == FILTERED_QUATERNION) {
        meshopt_decodeFilterQuat(out, count, stride);
    } else if (packing.filter == FILTERED_EXPONENTIAL) {
        meshopt_decodeFilterExp(out, count, stride);
    }
    return true;
}

static Bytes read_packed(Gltf *gltf, const Node *json)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL};
    Packing packing;
    packing.mode = gltf_word(gltf, gltf_required(gltf, json, "mode"), modes);
    packing.filter = gltf_word(gltf, gltf_member(json, "filter"), filters);
    packing.count = gltf_whole(gltf, gltf_required(gltf, json, "count"), 0);
    packing.stride = gltf_whole(gltf, gltf_required(gltf, json, "byteStride"), 0);
    const Bytes packed = read_range(gltf, json);
    if (!is_allowed(packing)) {
        gltf_fail(gltf, json, "its mode, filter, count and byteStride do not go together");
    }
    if (!gltf_spend(gltf, json, packing.count, packing.stride)) {
        return (Bytes){0};
    }
    const size_t size = (size_t)packing.count * packing.stride;
    uint8_t *bytes = ARENA_NEW(&gltf->arena, uint8_t, size + 1); /* So that it is never null. */
    if (!unpack(packing, packed, bytes)) {
        gltf_fail(gltf, json, "its compressed data is damaged");
        return (Bytes){0};
    }
    return (Bytes){.data = bytes, .size = size};
}

Bytes gltf_view(Gltf *gltf, uint32_t index)
{
    if (gltf->failed || index == NO_INDEX) {
        return (Bytes){0};
    }
    Bytes *bytes = &gltf->view_bytes[index];
    if (!bytes->data) {
        const Node *view = gltf->views.items[index];
        const Node *packed = gltf_extension(gltf, view, "EXT_meshopt_compression");
        *bytes = packed ? read_packed(gltf, packed) : read_range(gltf, view);
    }
    return *bytes;
}
