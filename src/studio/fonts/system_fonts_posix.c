#include "studio/fonts/system_fonts.h"

#include <fontconfig/fontconfig.h>

/* The last family of each stands for the user's own choice, and for all else that is installed. */
static const char *const wishes[FONT_STYLE_COUNT] = {
    [FONT_PLAIN] = "Inter,Noto Sans,sans\\-serif:regular",
    [FONT_BOLD] = "Inter,Noto Sans,sans\\-serif:semibold",
    [FONT_CODE] = "monospace:regular",
};

static bool offer(const FcPattern *font, uint32_t character, TryFont try_font, void *context)
{
    FcCharSet *characters = NULL;
    FcChar8 *path = NULL;
    int index = 0;
    return FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
           FcCharSetHasChar(characters, character) &&
           FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
           FcPatternGetInteger(font, FC_INDEX, 0, &index) == FcResultMatch &&
           try_font(context, (const char *)path, (uint32_t)index);
}

void system_fonts_offer(FontStyle style, uint32_t character, TryFont try_font, void *context)
{
    FcPattern *wish = FcNameParse((const FcChar8 *)wishes[style]);
    if (!wish) {
        return;
    }
    FcConfigSubstitute(NULL, wish, FcMatchPattern);
    FcDefaultSubstitute(wish);
    FcResult result;
    FcFontSet *fonts = FcFontSort(NULL, wish, FcFalse, NULL, &result);
    bool is_found = false;
    for (int i = 0; fonts && !is_found && i < fonts->nfont; i++) {
        is_found = offer(fonts->fonts[i], character, try_font, context);
    }
    if (fonts) {
        FcFontSetDestroy(fonts);
    }
    FcPatternDestroy(wish);
}
