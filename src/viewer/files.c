#include "viewer/files.h"

#include "asset/model.h"
#include "scene/values.h"
#include "studio/scene_files.h"

#include <stdlib.h>

typedef struct Lister {
    FolderListing *listing;
    FileUse use;
} Lister;

bool file_suits(const char *path, FileUse use)
{
    static const char *const images[] = {".png", ".jpg", ".jpeg", ".webp",
                                         ".tga", ".bmp", ".hdr",  ".exr"};
    if (use == FILES_MODELS) {
        return model_has_extension(path);
    }
    if (use == FILES_SHADERS) {
        return string_ends_with(path, ".hlsl");
    }
    if (use == FILES_SCENES) {
        return path_names_scene(path);
    }
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        if (string_ends_with(path, images[i])) {
            return true;
        }
    }
    return false;
}

const char *file_as_json(Arena *arena, const char *path)
{
    return values_quote(arena, path_seen_from(arena, "", path));
}

static void add_entry(void *context, const char *name)
{
    const Lister *lister = context;
    FolderListing *listing = lister->listing;
    if (name[0] == '.') {
        return;
    }
    const char *path = path_join(&listing->arena, listing->folder, name);
    const FileKind kind = system_file_info(path).kind;
    if (kind == FILE_FOLDER || (kind == FILE_REGULAR && file_suits(name, lister->use))) {
        const FolderEntry entry = {
            .name = path_name(path), .path = path, .is_folder = kind == FILE_FOLDER};
        ARRAY_PUSH(listing->entries, entry);
    }
}

static int compare_entries(const void *left, const void *right)
{
    const FolderEntry *a = left;
    const FolderEntry *b = right;
    if (a->is_folder != b->is_folder) {
        return a->is_folder ? -1 : 1;
    }
    size_t i = 0;
    while (a->name[i] != '\0' && ascii_lower(a->name[i]) == ascii_lower(b->name[i])) {
        i++;
    }
    return (unsigned char)ascii_lower(a->name[i]) - (unsigned char)ascii_lower(b->name[i]);
}

void folder_list(FolderListing *listing, const char *folder, FileUse use)
{
    FolderListing fresh = {0};
    Arena *arena = &fresh.arena;
    const char *inside = path_tidy(arena, path_join(arena, folder, "any name"));
    fresh.folder = path_folder(arena, inside);
    const FolderEntry above = {
        .name = "..", .path = path_join(arena, fresh.folder, ".."), .is_folder = true};
    ARRAY_PUSH(fresh.entries, above);
    fresh.is_unreadable =
        !system_list_folder(fresh.folder, add_entry, &(Lister){.listing = &fresh, .use = use});
    qsort(fresh.entries.items + 1, fresh.entries.count - 1, sizeof above, compare_entries);
    folder_listing_release(listing);
    *listing = fresh;
}

void folder_listing_release(FolderListing *listing)
{
    arena_release(&listing->arena);
    free(listing->entries.items);
    *listing = (FolderListing){0};
}
