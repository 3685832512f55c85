/* Ties an SDL window to Direct3D. One file a platform. */
#ifndef VIEWER_SURFACE_H
#define VIEWER_SURFACE_H

#include "viewer/state.h"

uint32_t surface_window_flags(void);
bool surface_describe(SDL_Window *window, Arena *arena, GpuSurface *out);

#endif
