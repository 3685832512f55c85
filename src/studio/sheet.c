#include "studio/sheet.h"

#include "format/limits.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. Those of text are for its plain size. */
enum { GAP = 4, LINE_HEIGHT = 14, FONT_SIZE = 11, BASELINE = 12 };
enum { PIXEL_BYTES = 4, ALPHA_CHANNEL = 3 };

static uint32_t text_scale(const SheetDesc *desc)
{
    return desc->cell_width >= SHEET_WIDE_CELL ? 2 : 1;
}

static uint32_t column_pitch(const SheetDesc *desc)
{
    return desc->cell_width + GAP;
}

static uint32_t row_pitch(const SheetDesc *desc)
{
    return desc->cell_height + desc->label_lines * LINE_HEIGHT * text_scale(desc) + GAP;
}

static uint32_t cell_left(const SheetDesc *desc, uint32_t cell)
{
    return GAP + cell % desc->columns * column_pitch(desc);
}

static uint32_t cell_top(const SheetDesc *desc, uint32_t cell)
{
    return GAP + cell / desc->columns * row_pitch(desc);
}

bool sheet_init(Sheet *sheet, const SheetDesc *desc, Error *error)
{
    assert(desc->columns > 0);
    const uint32_t rows = (desc->cell_count + desc->columns - 1) / desc->columns;
    const uint32_t width = desc->columns * column_pitch(desc) + GAP;
    const uint32_t height = rows * row_pitch(desc) + GAP;
    if (MAX(width, height) > MAX_OUTPUT_SIDE) {
        return FAIL(error, FAULT_USAGE,
                    "the sheet would be %u by %u, past the limit of 8,192; use a smaller --size",
                    width, height);
    }
    *sheet = (Sheet){.desc = *desc, .picture = picture_create(width, height)};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        sheet->picture.pixels[PIXEL_BYTES * i + ALPHA_CHANNEL] = UINT8_MAX;
    }
    return true;
}

void sheet_release(Sheet *sheet)
{
    free(sheet->picture.pixels);
    fonts_release(&sheet->fonts);
    *sheet = (Sheet){0};
}

void sheet_set_picture(Sheet *sheet, uint32_t cell, const Picture *picture)
{
    const SheetDesc *desc = &sheet->desc;
    assert(cell < desc->cell_count);
    assert(picture->width == desc->cell_width && picture->height == desc->cell_height);
    const uint32_t left = cell_left(desc, cell);
    const uint32_t top = cell_top(desc, cell);
    for (uint32_t row = 0; row < picture->height; row++) {
        memcpy(picture_at(&sheet->picture, left, top + row), picture_at(picture, 0, row),
               (size_t)picture->width * PIXEL_BYTES);
    }
}

/* Of the last step that is no index, since "1 = 4" would say nothing. */
static size_t start_of_last_word(const char *path)
{
    size_t start = 0;
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (!ascii_is_digit(dot[1])) {
            start = (size_t)(dot + 1 - path);
        }
    }
    return start;
}

void sheet_set_label(Sheet *sheet, uint32_t cell, uint32_t line, const char *path,
                     const char *value)
{
    const SheetDesc *desc = &sheet->desc;
    assert(cell < desc->cell_count && line < desc->label_lines);
    const uint32_t scale = text_scale(desc);
    const uint32_t top = cell_top(desc, cell) + desc->cell_height + line * LINE_HEIGHT * scale;
    Arena arena = {0};
    Label label = {.text = path ? arena_format(&arena, "%s = %s", path, value) : value,
                   .size = (float)(FONT_SIZE * scale),
                   .left = cell_left(desc, cell),
                   .baseline = top + BASELINE * scale,
                   .width = desc->cell_width};
    if (path && !label_fits(&sheet->fonts, &label)) {
        label.text += start_of_last_word(path);
    }
    while (!path && strchr(label.text, '/') && !label_fits(&sheet->fonts, &label)) {
        label.text = strchr(label.text, '/') + 1;
    }
    label_draw(&sheet->fonts, &label, &sheet->picture);
    arena_release(&arena);
}
