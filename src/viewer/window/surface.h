/* Ties an SDL window to Direct3D. One file a platform. */
#ifndef VIEWER_WINDOW_SURFACE_H
#define VIEWER_WINDOW_SURFACE_H

#include "viewer/window/sdl.h"
#include "viewer/window/window.h"

uint32_t surface_window_flags(void); /* What SDL_CreateWindow must be given. */
/* Call before SDL_Init. */
void surface_choose_driver(void);
/* `out` points into `arena`. After a failure, SDL_GetError says why. */
bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out);
void surface_watch_drags(Window *window); /* For window_call_during_drags. */

#endif
