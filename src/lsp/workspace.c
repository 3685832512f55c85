#include "lsp/workspace.h"

#include <stdlib.h>

static void forget_pieces(Workspace *workspace)
{
    for (size_t i = 0; i < workspace->pieces.count; i++) {
        free(workspace->pieces.items[i].path);
        free(workspace->pieces.items[i].scene);
    }
    workspace->pieces.count = 0;
}

void workspace_release(Workspace *workspace)
{
    forget_pieces(workspace);
    free(workspace->pieces.items);
    free(workspace->folders.items);
    shared_release(workspace->buffers);
    arena_release(&workspace->arena);
}

void workspace_set_text(Workspace *workspace, const char *path, const char *text, int64_t version)
{
    const Buffers *earlier = workspace->buffers;
    workspace->buffers =
        text ? buffers_with(earlier, path, text, version) : buffers_without(earlier, path);
    shared_release(earlier);
}

bool workspace_has_room_for(const Workspace *workspace, const char *path)
{
    const Buffers *buffers = workspace->buffers;
    return !buffers || buffers->list.count < MAX_OPEN_FILES || buffers_find(buffers, path);
}

const char *workspace_folder_of(const Workspace *workspace, Arena *arena, const char *path)
{
    for (size_t i = 0; i < workspace->folders.count; i++) {
        const char *folder = path_join(arena, workspace->folders.items[i], "");
        if (string_starts_with(path, folder)) {
            return folder;
        }
    }
    return path_folder(arena, path);
}

static void place_piece(Workspace *workspace, const Usage *usage, const char *path)
{
    const Paths scenes = usage_scenes_of(usage, path);
    const char *chosen = scenes.count > 0 ? scenes.items[0] : NULL;
    for (size_t i = scenes.count; i > 0; i--) {
        const Buffer *open = buffers_find(workspace->buffers, scenes.items[i - 1]);
        chosen = open ? open->path : chosen;
    }
    if (chosen) {
        const Piece piece = {.path = memory_copy_string(path), .scene = memory_copy_string(chosen)};
        ARRAY_PUSH(workspace->pieces, piece);
    }
    free(scenes.items);
}

void workspace_place_pieces(Workspace *workspace)
{
    forget_pieces(workspace);
    Arena arena = {0};
    Usage usage = {0};
    const char *read_folder = NULL;
    for (size_t i = 0; workspace->buffers && i < workspace->buffers->list.count; i++) {
        const char *path = workspace->buffers->list.items[i]->path;
        if (!path_is_piece(path)) {
            continue;
        }
        const char *folder = workspace_folder_of(workspace, &arena, path);
        if (!strings_are_equal(folder, read_folder)) {
            usage_release(&usage);
            usage_init(&usage, folder, workspace->buffers);
            read_folder = folder;
        }
        place_piece(workspace, &usage, path);
    }
    usage_release(&usage);
    arena_release(&arena);
}

const char *workspace_scene_of(const Workspace *workspace, const char *path)
{
    for (size_t i = 0; i < workspace->pieces.count; i++) {
        if (strcmp(workspace->pieces.items[i].path, path) == 0) {
            return workspace->pieces.items[i].scene;
        }
    }
    return path_is_shader(path) ? NULL : path;
}
