#include "studio/fonts/system_fonts.h"

#include "base/system.h"

static const char *const first_choices[FONT_STYLE_COUNT] = {
    [FONT_PLAIN] = "segoeui.ttf",
    [FONT_BOLD] = "seguisb.ttf",
    [FONT_CODE] = "consola.ttf",
};

/* Every Windows since 10 has these, whatever its language. */
static const char *const fallbacks[] = {
    "segoeui.ttf",  "tahoma.ttf", "malgun.ttf", /* Korean. */
    "YuGothR.ttc",                              /* Japanese. */
    "msyh.ttc",     "msjh.ttc",                 /* Chinese: simplified, and traditional. */
    "seguisym.ttf",
};

void system_fonts_offer(FontStyle style, uint32_t character, TryFont try_font, void *context)
{
    (void)character; /* Only the files themselves can tell. */
    Arena arena = {0};
    const char *windows = system_environment(&arena, "WINDIR");
    const char *folder = arena_format(&arena, "%s/Fonts/", windows ? windows : "");
    bool is_found =
        try_font(context, arena_format(&arena, "%s%s", folder, first_choices[style]), 0);
    for (size_t i = 0; !is_found && i < COUNT_OF(fallbacks); i++) {
        is_found = try_font(context, arena_format(&arena, "%s%s", folder, fallbacks[i]), 0);
    }
    arena_release(&arena);
}
