/* A library that the tests preload into the viewer, to stand in for what Xvfb lacks. It takes the
 * place of one function of SDL's, which the viewer calls for every frame.
 *
 * While a file named "dense" exists, the window is on a display with two pixels to the point. And
 * the trace is told whether SDL takes text, which is when an input method would keep the keys. */
#include "viewer/window/sdl.h"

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
