#include "viewer/window/surface.h"

#include "viewer/window/input.h"

#include <SDL_syswm.h>
#include <commctrl.h>

enum { DRAG_TIMER = 0xd10 }; /* Any id that SDL does not use. */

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

/* Windows runs a loop of its own during a drag, and while the window's menu is open. That loop
 * still delivers a timer's messages. */
static LRESULT CALLBACK take_message(HWND handle, UINT message, WPARAM word, LPARAM number,
                                     UINT_PTR id, DWORD_PTR data)
{
    (void)id;
    const Window *window = (const Window *)data;
    if (message == WM_ENTERSIZEMOVE || message == WM_ENTERMENULOOP) {
        SetTimer(handle, DRAG_TIMER, USER_TIMER_MINIMUM, NULL);
    } else if (message == WM_EXITSIZEMOVE || message == WM_EXITMENULOOP) {
        KillTimer(handle, DRAG_TIMER);
        input_wake(); /* A scene that has begun to play meanwhile goes on. */
    } else if (message == WM_TIMER && word == DRAG_TIMER) {
        window->during_drags.call(window->during_drags.context);
        return 0;
    }
    return DefSubclassProc(handle, message, word, number);
}

void surface_watch_drags(Window *window)
{
    SetWindowSubclass(window->surface.native_window, take_message, 0, (DWORD_PTR)window);
}
