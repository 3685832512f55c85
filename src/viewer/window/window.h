/* The window itself: its size, its title, and the surface that a device presents to. */
#ifndef VIEWER_WINDOW_WINDOW_H
#define VIEWER_WINDOW_WINDOW_H

#include "gpu/gpu.h"
#include "viewer/canvas.h"

/* Zeroed is closed. A process has one at a time. */
typedef struct Window {
    struct SDL_Window *sdl;
    Arena arena;
    GpuSurface surface;
    ScreenSize size;
} Window;

/* A width of 0 selects a default size. Close it even after a failure. */
bool window_open(Window *window, uint32_t width, uint32_t height, Error *error);
void window_close(Window *window);
void window_hide(const Window *window);

/* To that size, or to as much of it as the screen has room for. */
void window_resize(Window *window, uint32_t width, uint32_t height);
/* Brings `size` up to date. Returns false, and leaves that alone, if the window has no area. */
bool window_measure(Window *window);
bool window_is_minimized(const Window *window);
void window_set_title(const Window *window, const char *title);

#endif
