/* Loads a shader from the cache, or else compiles it and keeps it there. */
#include "shader/shader.h"

#include "shader/compile.h"
#include "shader/direct3d.h"
#include "shader/user_code.h"

#include <string.h>

enum { MAX_CODE_MIB = 64 };

void shader_prepare(void)
{
    direct3d_prepare();
}

const char *shader_provider(void)
{
    return direct3d_provider;
}

static const char *cache_path(Arena *arena, const char *folder, uint64_t key)
{
    return path_join(arena, folder, arena_format(arena, "%016llx.dxbc", (unsigned long long)key));
}

/* An entry is the code and then its hash, so a damaged one is only a miss. */
static Shader *read_cached(Arena *arena, const char *folder, uint64_t key)
{
    Text file = {0};
    Error ignored;
    Shader *shader = NULL;
    if (folder && file_read(cache_path(arena, folder, key), MAX_CODE_MIB, &file, &ignored) &&
        file.size > sizeof key) {
        const size_t size = file.size - sizeof key;
        const uint64_t check = hash_bytes(key, file.data, size);
        shader = memcmp(file.data + size, &check, sizeof check) == 0
                     ? shader_reflect(key, file.data, size)
                     : NULL;
    }
    text_release(&file);
    return shader;
}

static void write_cached(Arena *arena, const char *folder, uint64_t key, Text *code)
{
    const char *path = cache_path(arena, folder, key);
    const uint64_t check = hash_bytes(key, code->data, code->size);
    Error ignored; /* The next run compiles it again. */
    text_add_bytes(code, &check, sizeof check);
    file_make_folders(path);
    system_write_file(path, code->data, code->size, WRITE_OUTPUT, &ignored);
}

Shader *shader_load(const ShaderDesc *desc, Watch *watch, Diagnostics *diagnostics)
{
    Flat flat = {.folder = desc->folder, .watch = watch};
    const char *builtin = path_join(&flat.arena, desc->folder, desc->file),
               *path = desc->user_file ? desc->user_file : builtin;
    Shader *shader = NULL;
    Error error;
    Map words = {0};
    if (!(desc->user_file ? user_code_flatten(&flat, desc, builtin, &words, diagnostics)
                          : flat_add_file(&flat, builtin, &error))) {
        if (!desc->user_file) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path}, "%s",
                            error.message);
        }
        map_release(&words);
        flat_release(&flat);
        return NULL;
    }
    const uint64_t key =
        hash_string(hash_string(hash_string(hash_string(0, text_string(&flat.text)),
                                            desc->defines ? desc->defines : ""),
                                desc->entry),
                    compile_target(desc->stage));
    for (size_t i = 0; i < COUNT_OF(desc->caches) && !shader; i++) {
        shader = read_cached(&flat.arena, desc->caches[i], key);
    }
    Text result = {0};
    if (!shader && compile_flat(desc, &flat, path, &result, diagnostics)) {
        if (!(shader = shader_reflect(key, result.data, result.size))) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path},
                            "the compiled shader cannot be reflected");
        } else if (desc->caches[1]) {
            write_cached(&flat.arena, desc->caches[1], key, &result);
        }
    }
    if (shader) {
        shader->user_words = words;
    } else {
        map_release(&words);
    }
    text_release(&result);
    flat_release(&flat);
    return shader;
}
