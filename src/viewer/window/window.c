#include "viewer/window/window.h"

#include "viewer/window/surface.h"

#include <string.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

/* With no display, SDL may still start, with a driver that shows nothing. */
static bool start_video(void)
{
    SDL_SetMainReady();
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    surface_choose_driver();
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0;
}

static float measure_pixels_per_point(SDL_Window *window)
{
    int pixels = 0;
    int points = 1;
    SDL_GetWindowSizeInPixels(window, &pixels, NULL);
    SDL_GetWindowSize(window, &points, NULL);
    return (float)pixels / (float)MAX(points, 1);
}

bool window_open(Window *window, uint32_t width, uint32_t height, Error *error)
{
    *window = (Window){.size = {.width = width, .height = height}};
    if (width == 0) {
        window->size = (ScreenSize){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    }
    if (!start_video()) {
        return FAIL(error, FAULT_MACHINE,
                    "there is no display; set DISPLAY, or use: diorama render FILE -o OUT.png");
    }
    const uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | surface_window_flags();
    window->sdl = SDL_CreateWindow("Diorama", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   (int)window->size.width, (int)window->size.height, flags);
    if (!window->sdl || !surface_describe(window->sdl, &window->arena, &window->surface)) {
        return FAIL(error, FAULT_MACHINE,
                    "cannot open a window; install your GPU's driver, or mesa-vulkan-drivers (%s)",
                    SDL_GetError());
    }
    window->size.pixels_per_point = measure_pixels_per_point(window->sdl);
    return true;
}

void window_close(Window *window)
{
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    SDL_Quit();
    arena_release(&window->arena);
    *window = (Window){0};
}

void window_hide(const Window *window)
{
    SDL_HideWindow(window->sdl);
}

void window_resize(Window *window, uint32_t width, uint32_t height)
{
    SDL_Rect screen = {.w = DEFAULT_WIDTH, .h = DEFAULT_HEIGHT}; /* If SDL cannot tell. */
    SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window->sdl), &screen);
    window->size.width = MIN(width, (uint32_t)screen.w);
    window->size.height = MIN(height, (uint32_t)screen.h);
    SDL_SetWindowSize(window->sdl, (int)window->size.width, (int)window->size.height);
}

bool window_measure(Window *window)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window->sdl, &width, &height);
    if (width < 1 || height < 1) {
        return false;
    }
    window->size.width = (uint32_t)width;
    window->size.height = (uint32_t)height;
    window->size.pixels_per_point = measure_pixels_per_point(window->sdl);
    return true;
}

bool window_has_new_size(const Window *window)
{
    Window measured = *window;
    window_measure(&measured);
    return measured.size.width != window->size.width || measured.size.height != window->size.height;
}

bool window_is_minimized(const Window *window)
{
    return (SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_MINIMIZED) != 0;
}

void window_set_title(const Window *window, const char *title)
{
    if (strcmp(title, SDL_GetWindowTitle(window->sdl)) != 0) {
        SDL_SetWindowTitle(window->sdl, title);
    }
}

void window_call_during_drags(Window *window, void (*call)(void *context), void *context)
{
    window->during_drags = (DragCallback){.call = call, .context = context};
    surface_watch_drags(window);
}
