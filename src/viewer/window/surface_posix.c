#include "viewer/window/surface.h"

#include "base/system.h"

#include <SDL_vulkan.h>

enum { MAX_EXTENSIONS = 16 }; /* A window system needs two or three. */

uint32_t surface_window_flags(void)
{
    return SDL_WINDOW_VULKAN;
}

/* With no display, SDL would try Wayland, which prints a complaint of its own. */
void surface_choose_driver(void)
{
    Arena arena = {0};
    if (!system_environment(&arena, "WAYLAND_DISPLAY")) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11");
    }
    arena_release(&arena);
}

static bool create(void *window, void *instance, void *surface)
{
    return SDL_Vulkan_CreateSurface(window, instance, surface);
}

bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out)
{
    unsigned count = MAX_EXTENSIONS;
    const char **extensions = ARENA_NEW(arena, const char *, count);
    if (!SDL_Vulkan_GetInstanceExtensions(window, &count, extensions)) {
        return false;
    }
    *out = (GpuSurface){
        .extensions = extensions, .extension_count = count, .create = create, .context = window};
    return true;
}

/* Events go on arriving during a drag. */
void surface_watch_drags(Window *window)
{
    (void)window;
}
