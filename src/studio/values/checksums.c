/* Adds to a tree of values what tells whether a scene's assets and shaders have changed. */
#include "studio/values/resolved.h"

#include <libdeflate.h>

/* References keep these words, so they may not change. Null if the file cannot be read. */
static const char *describe_file(Arena *arena, const char *path)
{
    Text bytes = {0};
    Error ignored;
    const char *json = NULL;
    if (file_read(path, MAX_MODEL_MIB, &bytes, &ignored)) {
        json = arena_format(arena, "\"%zu bytes, CRC %08x\"", bytes.size,
                            (unsigned)libdeflate_crc32(0, bytes.data, bytes.size));
    }
    text_release(&bytes);
    return json;
}

void resolved_add_files(ResolvedTree *tree, const Stage *stage)
{
    Arena *arena = &tree->arena;
    const Document *document = &stage->scene.document;
    const char *built_in = shader_library_folder(stage->shaders.library);
    Map passed_over = {0}; /* By identity. */
    for (size_t i = 0; i < document->sources.count; i++) {
        const Source *source = document->sources.items[i];
        if (!source->synthetic) {
            map_put(&passed_over, system_file_info(source->name).identity, source);
        }
    }
    for (size_t i = 0; i < document->watch.files.count; i++) {
        const Watched *file = &document->watch.files.items[i];
        if (map_get(&passed_over, file->identity) || string_starts_with(file->path, built_in)) {
            continue;
        }
        map_put(&passed_over, file->identity, file);
        const Resolved checksum = {
            .key = path_seen_from(arena, document_opened(document)->folder, file->path),
            .json = describe_file(arena, file->path),
        };
        if (checksum.json) {
            resolved_append(arena, &tree->files, checksum);
        }
    }
    map_release(&passed_over);
}
