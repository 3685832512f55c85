#include "studio/sheet.h"

#include "format/limits.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. Those of text are for its plain size. */
enum { GAP = 4, LABEL_MARGIN = 3, LINE_HEIGHT = 14, CHARACTER_WIDTH = 6 };
enum { PIXEL_BYTES = 4, ALPHA_CHANNEL = 3 };
enum { MAX_LABEL_BYTES = 128 };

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

void sheet_set_label(Sheet *sheet, uint32_t cell, uint32_t line, const char *path,
                     const char *value)
{
    const SheetDesc *desc = &sheet->desc;
    assert(cell < desc->cell_count && line < desc->label_lines);
    const uint32_t scale = text_scale(desc);
    const size_t room = desc->cell_width / scale / CHARACTER_WIDTH;
    const size_t wanted = strlen(path) + strlen(" = ") + strlen(value);
    const char *last_dot = strrchr(path, '.');
    const char *name = wanted > room && last_dot ? last_dot + 1 : path;

    char label[MAX_LABEL_BYTES];
    snprintf(label, sizeof label, "%s = %s", name, value);
    const uint32_t top =
        cell_top(desc, cell) + desc->cell_height + (LABEL_MARGIN + line * LINE_HEIGHT) * scale;
    picture_draw_label(&sheet->picture, cell_left(desc, cell), top, desc->cell_width, scale, label);
}
