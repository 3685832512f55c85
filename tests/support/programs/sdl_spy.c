/* A library that the tests preload into the viewer, to stand in for what Xvfb lacks. It takes the
 * place of some functions of SDL's. The viewer calls the first for every frame.
 *
 * While a file named "dense" exists, the window is on a display with two pixels to the point. And
 * the trace is told whether SDL takes text, which is when an input method would keep the keys. */
#include "viewer/window/sdl.h"

#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-identifier-naming): it is SDL's name. */
void SDL_GetWindowSize(SDL_Window *window, int *w, int *h)
{
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    const int pixels_per_point = access("dense", F_OK) == 0 ? 2 : 1;
    if (w) {
        *w = width / pixels_per_point;
    }
    if (h) {
        *h = height / pixels_per_point;
    }
    printf("takes text %d\n", SDL_IsTextInputActive());
}

/* No event ends a wait, as when a driver's thread has read it from the display's connection.
 * NOLINTNEXTLINE(readability-identifier-naming): it is SDL's name. */
int SDL_WaitEventTimeout(SDL_Event *event, int timeout)
{
    (void)event;
    SDL_Delay((Uint32)timeout);
    return 0;
}

/* NOLINTNEXTLINE(readability-identifier-naming): it is SDL's name. */
int SDL_WaitEvent(SDL_Event *event)
{
    return SDL_WaitEventTimeout(event, INT_MAX);
}
