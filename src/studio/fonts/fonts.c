#include "studio/fonts/fonts.h"

#include "base/file.h"
#include "studio/fonts/system_fonts.h"

#include <stdlib.h>

#define STB_TRUETYPE_IMPLEMENTATION
#define STBTT_STATIC /* Dear ImGui links a copy of its own. */
#include <stb_truetype.h>

enum { MAX_FONT_MIB = 128 };
enum { MOST_NAMED_CHARACTERS = 5 };

typedef struct Search {
    Fonts *fonts;
    uint32_t character;
    const Face *found;
} Search;

static bool face_has(const Face *face, uint32_t character)
{
    return face->outlines && stbtt_FindGlyphIndex(face->outlines, (int)character) != 0;
}

/* One that cannot be read is kept too, with no outlines, so that it is tried only once. */
static const Face *read_face(Fonts *fonts, const char *path, uint32_t index)
{
    for (size_t i = 0; i < fonts->faces.count; i++) {
        const Face *face = fonts->faces.items[i];
        if (face->index == index && strcmp(face->path, path) == 0) {
            return face;
        }
    }
    Face *face = ARENA_NEW(&fonts->arena, Face, 1);
    *face = (Face){.path = arena_copy_string(&fonts->arena, path), .index = index};
    ARRAY_PUSH(fonts->faces, face);

    Error ignored; /* Another font will be tried. */
    const size_t header_bytes = 16;
    if (!file_read(path, MAX_FONT_MIB, &face->file, &ignored) || face->file.size < header_bytes) {
        return face;
    }
    const unsigned char *bytes = (const unsigned char *)face->file.data;
    const int offset = stbtt_GetFontOffsetForIndex(bytes, (int)index);
    stbtt_fontinfo *outlines = ARENA_NEW(&fonts->arena, stbtt_fontinfo, 1);
    if (offset < 0 || !stbtt_InitFont(outlines, bytes, offset)) {
        text_release(&face->file);
        return face;
    }
    face->outlines = outlines;
    face->line_per_em =
        stbtt_ScaleForMappingEmToPixels(outlines, 1) / stbtt_ScaleForPixelHeight(outlines, 1);
    return face;
}

static bool try_font(void *context, const char *path, uint32_t index)
{
    Search *search = context;
    const Face *face = read_face(search->fonts, path, index);
    search->found = face_has(face, search->character) ? face : NULL;
    return search->found != NULL;
}

static const Face *ask_system(Fonts *fonts, FontStyle style, uint32_t character)
{
    Search search = {.fonts = fonts, .character = character};
    system_fonts_offer(style, character, try_font, &search);
    return search.found;
}

const Face *fonts_main_face(Fonts *fonts, FontStyle style)
{
    if (!fonts->has_sought[style]) {
        fonts->has_sought[style] = true;
        fonts->main_faces[style] = ask_system(fonts, style, 'a');
    }
    return fonts->main_faces[style];
}

const Face *fonts_face_for(Fonts *fonts, FontStyle style, uint32_t character)
{
    const Face *main_face = fonts_main_face(fonts, style);
    if (main_face && face_has(main_face, character)) {
        return main_face;
    }
    /* Asking is slow, and a font for Korean is large, so one that has been read serves all styles.
     */
    for (size_t i = 0; i < fonts->faces.count; i++) {
        if (face_has(fonts->faces.items[i], character)) {
            return fonts->faces.items[i];
        }
    }
    const uint64_t key = HASH_VALUE(0, character);
    if (map_get(&fonts->unfound, key)) {
        return NULL;
    }
    const Face *face = ask_system(fonts, FONT_PLAIN, character);
    if (!face) {
        map_put(&fonts->unfound, key, fonts);
        if (fonts->unfound.count <= MOST_NAMED_CHARACTERS) {
            text_format(&fonts->lacking, "%sU+%04X", fonts->lacking.size ? ", " : "", character);
        }
    }
    return face;
}

void fonts_release(Fonts *fonts)
{
    for (size_t i = 0; i < fonts->faces.count; i++) {
        text_release(&fonts->faces.items[i]->file);
    }
    free(fonts->faces.items);
    map_release(&fonts->unfound);
    text_release(&fonts->lacking);
    arena_release(&fonts->arena);
    *fonts = (Fonts){0};
}

float face_advance(const Face *face, uint32_t character, float size)
{
    int advance = 0;
    stbtt_GetCodepointHMetrics(face->outlines, (int)character, &advance, NULL);
    return (float)advance * stbtt_ScaleForMappingEmToPixels(face->outlines, size);
}

Glyph face_draw(const Face *face, uint32_t character, float size, float shift)
{
    const float scale = stbtt_ScaleForMappingEmToPixels(face->outlines, size);
    Glyph glyph = {0};
    glyph.coverage =
        stbtt_GetCodepointBitmapSubpixel(face->outlines, scale, scale, shift, 0, (int)character,
                                         &glyph.width, &glyph.height, &glyph.left, &glyph.top);
    return glyph;
}
