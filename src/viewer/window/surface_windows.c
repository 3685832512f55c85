#include "viewer/window/surface.h"

#include <SDL_syswm.h>

uint32_t surface_window_flags(void)
{
    return 0;
}

/* There is only one. */
void surface_choose_driver(void)
{
}

bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out)
{
    (void)arena;
    SDL_SysWMinfo info = {0};
    SDL_VERSION(&info.version);
    if (!SDL_GetWindowWMInfo(window, &info)) {
        return false;
    }
    *out = (GpuSurface){.native_window = info.info.win.window};
    return true;
}
