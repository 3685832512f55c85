/* The system's fonts, each read when a character first needs it. */
#ifndef STUDIO_FONTS_FONTS_H
#define STUDIO_FONTS_FONTS_H

#include "base/map.h"
#include "base/text.h"

typedef enum FontStyle { FONT_PLAIN, FONT_BOLD, FONT_CODE, FONT_STYLE_COUNT } FontStyle;

/* One font of a file, which may hold several. */
typedef struct Face {
    const char *path;
    uint32_t index;
    Text file;
    float line_per_em; /* From its ascent to its descent. Fonts of one size differ in this. */
    struct stbtt_fontinfo *outlines;
} Face;

/* Zeroed has read none. */
typedef struct Fonts {
    Arena arena;
    ARRAY(Face *) faces;
    const Face *main_faces[FONT_STYLE_COUNT]; /* Each is null if the system has no font at all. */
    bool has_sought[FONT_STYLE_COUNT];
    Map unfound;  /* The set of characters that no font has. */
    Text lacking; /* The first few of those, for FONTS_LACK_MESSAGE. */
} Fonts;

#define FONTS_LACK_MESSAGE "no installed font has %s; install one that does, such as Noto Sans CJK"

const Face *fonts_main_face(Fonts *fonts, FontStyle style); /* Or null. */

/* That, if it has the character; or else the system's choice for it; or null. */
const Face *fonts_face_for(Fonts *fonts, FontStyle style, uint32_t character);

void fonts_release(Fonts *fonts);

/* `size` is that of an em, in pixels. */
float face_advance(const Face *face, uint32_t character, float size);

/* Release with free(coverage). */
typedef struct Glyph {
    uint8_t *coverage;
    int width, height;
    int left, top; /* From the pen, which is on the baseline. */
} Glyph;

/* `shift` is how far into its pixel the pen stands. */
Glyph face_draw(const Face *face, uint32_t character, float size, float shift);

#endif
