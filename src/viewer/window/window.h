/* The window itself: its size, its title, and the surface that a device presents to. */
#ifndef VIEWER_WINDOW_WINDOW_H
#define VIEWER_WINDOW_WINDOW_H

#include "gpu/gpu.h"
#include "viewer/canvas.h"

typedef struct DragCallback {
    void (*call)(void *context);
    void *context;
} DragCallback;

/* Zeroed is closed. A process has one at a time. */
typedef struct Window {
    struct SDL_Window *sdl;
    Arena arena;
    GpuSurface surface;
    ScreenSize size; /* Its scale changes when the window goes to another display. */
    DragCallback during_drags;
} Window;

/* A width of 0 selects a default size. Close it even after a failure. */
bool window_open(Window *window, uint32_t width, uint32_t height, Error *error);
void window_close(Window *window);
void window_hide(const Window *window);

/* To that size, or to as much of it as the screen has room for. */
void window_resize(Window *window, uint32_t width, uint32_t height);
/* Brings `size` up to date. Returns false, and leaves that alone, if the window has no area. */
bool window_measure(Window *window);
bool window_has_new_size(const Window *window); /* Since it was last measured. */
bool window_is_minimized(const Window *window);
void window_set_title(const Window *window, const char *title);

/* Windows gives out no events while the window's edge or title is held. It then calls this often,
 * from within the wait for them. `call` must not ask for events itself. */
void window_call_during_drags(Window *window, void (*call)(void *context), void *context);

#endif
