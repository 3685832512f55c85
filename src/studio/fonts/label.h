/* Writes one line of white text on a picture. */
#ifndef STUDIO_FONTS_LABEL_H
#define STUDIO_FONTS_LABEL_H

#include "asset/picture.h"
#include "studio/fonts/fonts.h"

/* In pixels. */
typedef struct Label {
    const char *text;
    float size; /* Of an em. */
    uint32_t left, baseline;
    uint32_t width; /* It is cut off there, which is within the picture. */
} Label;

bool label_fits(Fonts *fonts, const Label *label);

/* On a system that has no font at all, as a container may be, it draws ASCII in strokes. */
void label_draw(Fonts *fonts, const Label *label, const Picture *picture);

#endif
