#include "base/buffers.h"

#include <inttypes.h>
#include <stdlib.h>

static void destroy_buffer(void *object)
{
    Buffer *buffer = object;
    free(buffer->path);
    text_release(&buffer->text);
}

static void destroy_buffers(void *object)
{
    Buffers *buffers = object;
    for (size_t i = 0; i < buffers->list.count; i++) {
        shared_release(buffers->list.items[i]);
    }
    free(buffers->list.items);
}

static Buffers *copy_without(const Buffers *buffers, const char *path)
{
    Buffers *copy = shared_create(sizeof *copy, 0, destroy_buffers);
    for (size_t i = 0; buffers && i < buffers->list.count; i++) {
        if (strcmp(buffers->list.items[i]->path, path) != 0) {
            ARRAY_PUSH(copy->list, shared_retain(buffers->list.items[i]));
        }
    }
    return copy;
}

const Buffers *buffers_with(const Buffers *buffers, const char *path, const char *text,
                            int64_t version)
{
    Buffer *buffer = shared_create(sizeof *buffer, hash_string(0, text), destroy_buffer);
    buffer->path = memory_copy_string(path);
    buffer->name_key = path_hash_any_case(0, path_name(path));
    buffer->identity = system_file_info(path).identity;
    buffer->version = version;
    text_add(&buffer->text, text);
    Buffers *copy = copy_without(buffers, path);
    ARRAY_PUSH(copy->list, buffer);
    return copy;
}

const Buffers *buffers_without(const Buffers *buffers, const char *path)
{
    return copy_without(buffers, path);
}

const Buffer *buffers_find(const Buffers *buffers, const char *path)
{
    if (!buffers) {
        return NULL;
    }
    for (size_t i = 0; i < buffers->list.count; i++) {
        if (strcmp(buffers->list.items[i]->path, path) == 0) {
            return buffers->list.items[i];
        }
    }
    /* Asking the file system about every buffer would make each key cost the square of their count.
     */
    const uint64_t identity = system_file_info(path).identity;
    const uint64_t name_key = path_hash_any_case(0, path_name(path));
    for (size_t i = 0; i < buffers->list.count; i++) {
        const Buffer *buffer = buffers->list.items[i];
        const bool may_match =
            buffer->name_key == name_key || (identity && buffer->identity == identity);
        if (may_match && paths_match(buffer->path, path)) {
            return buffer;
        }
    }
    return NULL;
}

bool buffers_read(const Buffers *buffers, const char *path, uint64_t limit_mib, Text *out,
                  Error *error)
{
    const Buffer *buffer = buffers_find(buffers, path);
    if (!buffer) {
        return file_read(path, limit_mib, out, error);
    }
    if (buffer->text.size > limit_mib * BYTES_PER_MIB) {
        return FAIL(error, FAULT_INPUT, "%s is larger than the limit of %" PRIu64 " MiB", path,
                    limit_mib);
    }
    text_add_bytes(out, buffer->text.data, buffer->text.size);
    return true;
}

uint64_t buffers_hash(const Buffers *buffers, const Watch *watch)
{
    uint64_t hash = 0;
    for (size_t i = 0; buffers && i < watch->files.count; i++) {
        const Buffer *buffer = buffers_find(buffers, watch->files.items[i].path);
        if (buffer) {
            hash = HASH_VALUE(hash + i, buffer->shared.key);
        }
    }
    return hash;
}
