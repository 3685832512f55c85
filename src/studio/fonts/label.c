#include "studio/fonts/label.h"

#include <math.h>
#include <stb_easy_font.h>
#include <stdlib.h>

enum { COLOR_CHANNELS = 3 };

/* Of stb_easy_font, in its own pixels. */
enum { STROKE_FONT_SIZE = 11, STROKE_BASELINE = 8, MOST_STROKES = 32 };

/* One stroke of a character, as stb_easy_font writes it. */
typedef struct Stroke {
    struct {
        float x, y, z;
        uint8_t color[4];
    } top_left, top_right, bottom_right, bottom_left;
} Stroke;

typedef struct Pen {
    const Label *label;
    const Picture *picture; /* Null to measure only. */
    float x;                /* From the label's left. */
} Pen;

/* `x` and `y` are from the start of the baseline. */
static void lighten(const Pen *pen, int x, int y, uint8_t level)
{
    const int row = (int)pen->label->baseline + y;
    if (x < 0 || x >= (int)pen->label->width || row < 0 || row >= (int)pen->picture->height) {
        return;
    }
    uint8_t *pixel = picture_at(pen->picture, pen->label->left + (uint32_t)x, (uint32_t)row);
    for (int channel = 0; channel < COLOR_CHANNELS; channel++) {
        pixel[channel] = MAX(pixel[channel], level);
    }
}

static void write_glyph(Pen *pen, const Face *face, uint32_t character)
{
    if (pen->picture) {
        const float whole = floorf(pen->x);
        const Glyph glyph = face_draw(face, character, pen->label->size, pen->x - whole);
        for (int y = 0; y < glyph.height; y++) {
            for (int x = 0; x < glyph.width; x++) {
                lighten(pen, (int)whole + glyph.left + x, glyph.top + y,
                        glyph.coverage[y * glyph.width + x]);
            }
        }
        free(glyph.coverage);
    }
    pen->x += face_advance(face, character, pen->label->size);
}

static void fill_stroke(const Pen *pen, const Stroke *stroke, int scale)
{
    for (int y = (int)stroke->top_left.y * scale; y < (int)stroke->bottom_right.y * scale; y++) {
        for (int x = (int)stroke->top_left.x * scale; x < (int)stroke->bottom_right.x * scale;
             x++) {
            lighten(pen, (int)pen->x + x, y - STROKE_BASELINE * scale, UINT8_MAX);
        }
    }
}

static void write_strokes(Pen *pen, char character)
{
    char text[] = {character, '\0'};
    const int scale = MAX((int)(pen->label->size / STROKE_FONT_SIZE), 1);
    Stroke strokes[MOST_STROKES];
    const int count = stb_easy_font_print(0, 0, text, NULL, strokes, sizeof strokes);
    for (int i = 0; pen->picture && i < count; i++) {
        fill_stroke(pen, &strokes[i], scale);
    }
    pen->x += (float)(stb_easy_font_width(text) * scale);
}

static void write_character(Fonts *fonts, Pen *pen, uint32_t character)
{
    const bool is_ascii = character <= ASCII_LAST;
    const Face *main_face = fonts_main_face(fonts, FONT_PLAIN);
    const Face *face = is_ascii ? main_face : fonts_face_for(fonts, FONT_PLAIN, character);
    if (face) {
        write_glyph(pen, face, character);
    } else if (main_face) {
        write_glyph(pen, main_face, '?');
    } else {
        write_strokes(pen, (char)(is_ascii ? character : '?'));
    }
}

/* It stops once it is past the label's width. */
static void write_text(Fonts *fonts, Pen *pen)
{
    Text text = {0};
    text_add_printable(&text, pen->label->text, strlen(pen->label->text));
    size_t offset = 0;
    while (offset < text.size && pen->x <= (float)pen->label->width) {
        uint32_t character = 0;
        offset += utf8_decode(text.data + offset, text.size - offset, &character);
        write_character(fonts, pen, character == '\t' ? ' ' : character);
    }
    text_release(&text);
}

bool label_fits(Fonts *fonts, const Label *label)
{
    Pen pen = {.label = label};
    write_text(fonts, &pen);
    return pen.x <= (float)label->width;
}

void label_draw(Fonts *fonts, const Label *label, const Picture *picture)
{
    write_text(fonts, &(Pen){.label = label, .picture = picture});
}
