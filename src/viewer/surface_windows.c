#include "viewer/surface.h"

#include <SDL_syswm.h>

uint32_t surface_window_flags(void)
{
    return 0;
}

bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out)
{
    (void)arena;
    SDL_SysWMinfo info = {0};
    SDL_VERSION(&info.version);
    const bool ok = SDL_GetWindowWMInfo(window, &info);
    *out = (GpuSurface){.native_window = info.info.win.window};
    return ok;
}
