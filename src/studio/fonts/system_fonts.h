/* Asks the system which fonts it has. Private to this folder. */
#ifndef STUDIO_FONTS_SYSTEM_FONTS_H
#define STUDIO_FONTS_SYSTEM_FONTS_H

#include "studio/fonts/fonts.h"

/* Is given a file, and a font's index in it. Returns whether that will do. */
typedef bool (*TryFont)(void *context, const char *path, uint32_t index);

/* Offers the fonts that may have the character, best first, until one will do. */
void system_fonts_offer(FontStyle style, uint32_t character, TryFont try_font, void *context);

#endif
