#include "lsp/circle.h"

#include <stdlib.h>

static void add_scene(Circle *circle, const char *path)
{
    const uint64_t identity = system_file_info(path).identity;
    if (!map_get(&circle->members, identity)) {
        const char *kept = arena_copy_string(&circle->usage.arena, path);
        map_put(&circle->members, identity, kept);
        ARRAY_PUSH(circle->scenes, kept);
    }
}

void circle_init(Circle *circle, const Workspace *workspace, const char *scene)
{
    *circle = (Circle){0};
    Arena arena = {0};
    usage_init(&circle->usage, workspace_folder_of(workspace, &arena, scene), workspace->buffers);
    arena_release(&arena);
    add_scene(circle, scene);
}

void circle_add_users(Circle *circle, const char *file)
{
    const uint64_t identity = system_file_info(file).identity;
    if (map_get(&circle->searched, identity)) {
        return;
    }
    map_put(&circle->searched, identity, circle);
    const Paths users = usage_scenes_of(&circle->usage, file);
    for (size_t i = 0; i < users.count; i++) {
        add_scene(circle, users.items[i]);
    }
    free(users.items);
}

void circle_release(Circle *circle)
{
    free(circle->scenes.items);
    map_release(&circle->members);
    map_release(&circle->searched);
    usage_release(&circle->usage);
}
