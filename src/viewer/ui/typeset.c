#include "viewer/ui/typeset.h"

#include "viewer/ui/ui.h"

#include <math.h>
#include <stdlib.h>

/* A window's scale wavers by less than this, since its size in points is rounded. */
#define LEAST_CHANGE_OF_SCALE 0.05F

enum { BITS_PER_BYTE = 8 };

static const float em_points[FONT_STYLE_COUNT] = {
    [FONT_PLAIN] = 13, [FONT_BOLD] = 13, [FONT_CODE] = 12};

typedef ARRAY(UiGlyphs) GlyphList;

/* The characters that one face gives a style. */
typedef struct Share {
    const Face *face;
    ARRAY(uint16_t) ranges;
} Share;

typedef ARRAY(Share) Shares;

static bool is_wanted(const Typeset *typeset, FontStyle style, uint32_t character)
{
    return typeset->wanted[style][character / BITS_PER_BYTE] & (1U << (character % BITS_PER_BYTE));
}

void typeset_note(Typeset *typeset, FontStyle style, const char *text, size_t size)
{
    size_t offset = 0;
    while (offset < size) {
        uint32_t character = 0;
        offset += MAX(utf8_decode(text + offset, size - offset, &character), 1);
        if (character > ASCII_LAST && character < CHARACTER_COUNT &&
            !is_wanted(typeset, style, character)) {
            typeset->wanted[style][character / BITS_PER_BYTE] |= 1U << (character % BITS_PER_BYTE);
            typeset->is_lacking = true;
        }
    }
}

static void give_to_face(Shares *shares, const Face *face, uint16_t first, uint16_t last)
{
    size_t index = 0;
    while (index < shares->count && shares->items[index].face != face) {
        index++;
    }
    if (index == shares->count) {
        ARRAY_PUSH(*shares, (Share){.face = face});
    }
    ARRAY_PUSH(shares->items[index].ranges, first);
    ARRAY_PUSH(shares->items[index].ranges, last);
}

static void add_style(Typeset *typeset, FontStyle style, GlyphList *list)
{
    const float em_pixels = em_points[style] * typeset->pixels_per_point;
    Shares shares = {0};
    give_to_face(&shares, fonts_main_face(&typeset->fonts, style), ' ', '~');
    for (uint32_t character = ASCII_LAST + 1; character < CHARACTER_COUNT; character++) {
        const bool is_shown = is_wanted(typeset, style, character);
        const Face *face = is_shown ? fonts_face_for(&typeset->fonts, style, character) : NULL;
        if (face) {
            give_to_face(&shares, face, (uint16_t)character, (uint16_t)character);
        }
    }
    for (size_t i = 0; i < shares.count; i++) {
        const Share *share = &shares.items[i];
        uint16_t *ranges = ARENA_NEW(&typeset->ranges, uint16_t, share->ranges.count + 1);
        memcpy(ranges, share->ranges.items, share->ranges.count * sizeof *ranges);
        UiGlyphs glyphs = {.font = (int)style, .line_pixels = roundf(em_pixels), .ranges = ranges};
        if (share->face) {
            glyphs.file = share->face->file.data;
            glyphs.file_size = share->face->file.size;
            glyphs.index = share->face->index;
            glyphs.line_pixels = roundf(em_pixels * share->face->line_per_em);
        }
        ARRAY_PUSH(*list, glyphs);
        free(share->ranges.items);
    }
    free(shares.items);
}

void typeset_update(Typeset *typeset, float pixels_per_point)
{
    const bool is_rescaled =
        fabsf(pixels_per_point - typeset->pixels_per_point) > LEAST_CHANGE_OF_SCALE;
    if (!is_rescaled && !typeset->is_lacking) {
        return;
    }
    if (is_rescaled) {
        typeset->pixels_per_point = pixels_per_point;
    }
    Arena old_ranges = typeset->ranges;
    typeset->ranges = (Arena){0};
    GlyphList list = {0};
    for (FontStyle style = 0; style < FONT_STYLE_COUNT; style++) {
        add_style(typeset, style, &list);
    }
    const UiAtlas atlas = ui_set_fonts(list.items, list.count, typeset->pixels_per_point);
    typeset->atlas.picture = (Picture){
        .width = (uint32_t)atlas.width, .height = (uint32_t)atlas.height, .pixels = atlas.pixels};
    typeset->atlas.version++;
    typeset->is_lacking = false;
    free(list.items);
    arena_release(&old_ranges);
}

void typeset_release(Typeset *typeset)
{
    fonts_release(&typeset->fonts);
    arena_release(&typeset->ranges);
}
