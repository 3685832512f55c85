#include "asset/picture.h"

#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_BYTES = 128,                  /* With the terminator. A longer one is cut short. */
    MAX_LABEL_QUADS = 16 * LABEL_BYTES, /* Ample: a character has about four. */
};

/* One stroke of a character, as stb_easy_font writes it. */
typedef struct FontQuad {
    struct {
        float x, y, z;
        uint8_t color[4];
    } top_left, top_right, bottom_right, bottom_left;
} FontQuad;

Picture picture_create(uint32_t width, uint32_t height)
{
    return (Picture){
        .width = width,
        .height = height,
        .pixels = memory_alloc((size_t)width * height, IMAGE_CHANNELS),
    };
}

uint8_t *picture_at(const Picture *picture, uint32_t x, uint32_t y)
{
    return picture->pixels + ((size_t)y * picture->width + x) * IMAGE_CHANNELS;
}

/* Each character that the font lacks becomes one question mark. */
static void copy_as_ascii(const char *label, char out[LABEL_BYTES])
{
    size_t size = 0;
    for (const char *c = label; *c && size + 1 < LABEL_BYTES; c++) {
        if (!utf8_is_continuation(*c)) {
            const bool is_printable = *c >= ' ' && *c <= '~';
            out[size] = (char)(is_printable ? *c : '?');
            size++;
        }
    }
    out[size] = '\0';
}

void picture_draw_label(const Picture *picture, uint32_t x, uint32_t y, uint32_t width,
                        uint32_t scale, const char *label)
{
    char ascii[LABEL_BYTES];
    copy_as_ascii(label, ascii);
    FontQuad *quads = NEW(FontQuad, MAX_LABEL_QUADS);
    const int count =
        stb_easy_font_print(0, 0, ascii, NULL, quads, MAX_LABEL_QUADS * sizeof *quads);
    for (int i = 0; i < count; i++) {
        const FontQuad *quad = &quads[i];
        const uint32_t left = x + (uint32_t)quad->top_left.x * scale;
        const uint32_t top = y + (uint32_t)quad->top_left.y * scale;
        const uint32_t right = x + MIN((uint32_t)quad->bottom_right.x * scale, width);
        const uint32_t bottom = MIN(y + (uint32_t)quad->bottom_right.y * scale, picture->height);
        for (uint32_t row = top; row < bottom; row++) {
            for (uint32_t column = left; column < right; column++) {
                memset(picture_at(picture, column, row), UINT8_MAX, IMAGE_CHANNELS);
            }
        }
    }
    free(quads);
}
