/* Keeps the panels' font atlas filled with the characters that they show. Korean alone has 11,172,
 * so a character is added only when it is first met, and shows from the next frame. */
#ifndef VIEWER_UI_TYPESET_H
#define VIEWER_UI_TYPESET_H

#include "render/post/overlay.h"
#include "studio/fonts/fonts.h"

enum {
    CHARACTER_COUNT = 0x10000
}; /* Dear ImGui shows any that is past these as a question mark. */

/* Zeroed has made no atlas yet. */
typedef struct Typeset {
    Fonts fonts;
    Arena ranges;                                          /* Which the bridge borrows. */
    uint8_t wanted[FONT_STYLE_COUNT][CHARACTER_COUNT / 8]; /* A bit for each. */
    bool is_lacking;                                       /* The atlas lacks some of those. */
    float pixels_per_point;                                /* That it was made for. */
    OverlayImage atlas;
} Typeset;

void typeset_note(Typeset *typeset, FontStyle style, const char *text, size_t size);

/* Call between frames. It makes the atlas again if that lacks a character, or has another scale. */
void typeset_update(Typeset *typeset, float pixels_per_point);

void typeset_release(Typeset *typeset); /* After ui_destroy. */

#endif
