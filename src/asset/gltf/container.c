/* Finds the JSON in a file, and in a GLB the binary chunk too, and parses it. */
#include "asset/gltf/reader.h"

#include "syntax/json.h"

typedef struct GlbHeader {
    char mark[4];
    uint32_t version, size;
} GlbHeader;

typedef struct ChunkHeader {
    uint32_t size;
    char kind[4];
} ChunkHeader;

/* Moves `rest` past the chunk. It has no data after a failure. */
static Bytes take_chunk(Gltf *gltf, Bytes *rest, ChunkHeader *header)
{
    memcpy(header, rest->data, sizeof *header);
    const size_t left = rest->size - sizeof *header;
    if (header->size > left) {
        gltf_fail(gltf, NULL, "it is truncated: a chunk of %u bytes has only %zu", header->size,
                  left);
        return (Bytes){0};
    }
    const Bytes chunk = {.data = rest->data + sizeof *header, .size = header->size};
    const size_t padded = MIN((chunk.size + 3) / 4 * 4, left);
    *rest = (Bytes){.data = chunk.data + padded, .size = left - padded};
    return chunk;
}

/* Returns the JSON. Chunks after the first two are other programs' business. */
static Bytes open_glb(Gltf *gltf, const Text *file)
{
    GlbHeader header;
    ChunkHeader chunk;
    if (file->size < sizeof header + sizeof chunk) {
        gltf_fail(gltf, NULL, "it is truncated within its header");
        return (Bytes){0};
    }
    memcpy(&header, file->data, sizeof header);
    if (header.version == 1) {
        gltf_leave_version_1(gltf);
    }
    if (header.version != 2) {
        gltf_fail(gltf, NULL, "it is GLB version %u, and only 1 and 2 can be read", header.version);
        return (Bytes){0};
    }
    Bytes rest = {.data = (const uint8_t *)file->data + sizeof header,
                  .size = file->size - sizeof header};
    const Bytes json = take_chunk(gltf, &rest, &chunk);
    if (memcmp(chunk.kind, "JSON", sizeof chunk.kind) != 0) {
        gltf_fail(gltf, NULL, "its first chunk is not JSON");
    }
    const size_t kind_at = offsetof(ChunkHeader, kind);
    if (rest.size >= sizeof chunk && memcmp(rest.data + kind_at, "BIN", sizeof chunk.kind) == 0) {
        gltf->binary_chunk = take_chunk(gltf, &rest, &chunk);
    }
    return json;
}

static void parse_json(Gltf *gltf, const char *text, size_t size)
{
    Diagnostics diagnostics = {0};
    const Source *source = source_create(&gltf->arena, gltf->path, text, size);
    gltf->root = json_parse_export(&gltf->arena, source, SIZE_MAX, &diagnostics);
    const Diagnostic *error = diagnostics_first_error(&diagnostics);
    if (error && gltf->is_binary) {
        gltf_fail(gltf, NULL, "its JSON is damaged: %s", error->message);
    } else if (error) {
        gltf_fail(gltf, NULL, "line %u, column %u: %s", error->line, error->column, error->message);
    } else if (!node_is(gltf->root, NODE_OBJECT)) {
        gltf_fail(gltf, NULL, "its JSON is not an object");
    }
    diagnostics_release(&diagnostics);
}

/* The bytes say which kind it is, since a download is easily given the wrong extension. */
void gltf_parse(Gltf *gltf, const Text *file)
{
    const char *text = text_string(file);
    gltf->is_binary = string_starts_with(text, "glTF");
    if (gltf->is_binary) {
        const Bytes json = open_glb(gltf, file);
        if (!gltf->failed) {
            parse_json(gltf, arena_copy(&gltf->arena, (const char *)json.data, json.size),
                       json.size);
        }
    } else if (file->size == 0) {
        gltf_fail(gltf, NULL, "the file is empty");
    } else if (utf8_is_really_utf16(text, file->size)) {
        gltf_fail(gltf, NULL, NOT_UTF8_MESSAGE);
    } else if (string_starts_with(text, "version https:")) {
        gltf_fail(gltf, NULL, "it is only a Git LFS pointer; run \"git lfs pull\"");
    } else {
        parse_json(gltf, text, file->size);
    }
}
