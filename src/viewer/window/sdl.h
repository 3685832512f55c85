/* SDL, for the files of this folder alone. The program has a main of its own. */
#ifndef VIEWER_WINDOW_SDL_H
#define VIEWER_WINDOW_SDL_H

#define SDL_MAIN_HANDLED
#include <SDL.h>

#endif
