#include "viewer/window/clipboard.h"

#include "viewer/window/sdl.h"

static const char *read_text(void)
{
    static char *last_text;
    SDL_free(last_text);
    last_text = SDL_GetClipboardText();
    return last_text;
}

static void write_text(const char *text)
{
    SDL_SetClipboardText(text);
}

const UiClipboard clipboard_of_system = {.read = read_text, .write = write_text};
