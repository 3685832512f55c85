#include "viewer/surface.h"

#include <SDL_vulkan.h>

uint32_t surface_window_flags(void)
{
    return SDL_WINDOW_VULKAN;
}

static bool create(void *window, void *instance, void *surface)
{
    return SDL_Vulkan_CreateSurface(window, instance, surface);
}

bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out)
{
    unsigned count = 16;
    const char **extensions = ARENA_NEW(arena, const char *, count);
    const bool ok = SDL_Vulkan_GetInstanceExtensions(window, &count, extensions);
    *out = (GpuSurface){
        .extensions = extensions, .extension_count = count, .create = create, .context = window};
    return ok;
}
