#include "shader/cache.h"

#include "base/file.h"

#include <string.h>

enum {
    MAX_ENTRY_MIB = 64,
    ENTRY_LAYOUT = 4, /* It seeds every key. Raise it when an entry's contents change. */
};

/* An entry is the code, the findings, and then this. */
typedef struct Trailer {
    uint64_t code_size;
    uint64_t hash; /* Of all that comes before it. */
} Trailer;

uint64_t cache_key(const CompileRequest *request)
{
    uint64_t key = hash_string(ENTRY_LAYOUT, text_string(&request->source));
    key = hash_string(key, request->defines ? request->defines : "");
    key = hash_string(key, request->entry);
    return hash_string(key, request->target);
}

static const char *entry_path(Arena *arena, const char *folder, uint64_t key)
{
    return path_join(arena, folder, arena_format(arena, "%016llx.dxbc", (unsigned long long)key));
}

static bool unpack(const Text *entry, uint64_t key, Compiled *out)
{
    Trailer trailer;
    if (entry->size < sizeof trailer) {
        return false;
    }
    const size_t size = entry->size - sizeof trailer;
    memcpy(&trailer, entry->data + size, sizeof trailer);
    const uint64_t hash = hash_bytes(key, entry->data, entry->size - sizeof trailer.hash);
    if (trailer.hash != hash || trailer.code_size > size) {
        return false;
    }
    text_add_bytes(&out->code, entry->data, trailer.code_size);
    text_add_bytes(&out->findings, entry->data + trailer.code_size, size - trailer.code_size);
    return true;
}

bool cache_read(const char *folder, uint64_t key, Compiled *out)
{
    if (!folder) {
        return false;
    }
    Arena arena = {0};
    Text entry = {0};
    Error ignored;
    const char *path = entry_path(&arena, folder, key);
    const bool found = file_read(path, MAX_ENTRY_MIB, &entry, &ignored) && unpack(&entry, key, out);
    text_release(&entry);
    arena_release(&arena);
    return found;
}

void cache_write(const char *folder, uint64_t key, const Compiled *compiled)
{
    if (!folder) {
        return;
    }
    Text entry = {0};
    Trailer trailer = {.code_size = compiled->code.size};
    text_add_bytes(&entry, compiled->code.data, compiled->code.size);
    text_add_bytes(&entry, compiled->findings.data, compiled->findings.size);
    text_add_bytes(&entry, &trailer.code_size, sizeof trailer.code_size);
    trailer.hash = hash_bytes(key, entry.data, entry.size);
    text_add_bytes(&entry, &trailer.hash, sizeof trailer.hash);

    Arena arena = {0};
    Error ignored;
    const char *path = entry_path(&arena, folder, key);
    file_make_folders(path);
    system_write_file(path, entry.data, entry.size, WRITE_OUTPUT, &ignored);
    arena_release(&arena);
    text_release(&entry);
}
