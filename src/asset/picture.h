/* A finished picture, and its files. */
#ifndef ASSET_PICTURE_H
#define ASSET_PICTURE_H

#include "asset/image.h"

/* RGBA, 8 bits a channel, in tight rows from the top. Release with free(pixels). */
typedef struct Picture {
    uint32_t width, height;
    uint8_t *pixels;
} Picture;

Picture picture_create(uint32_t width, uint32_t height);
uint8_t *picture_at(const Picture *picture, uint32_t x, uint32_t y);

bool picture_read(const char *path, Picture *out, Error *error);
/* `adapter`, if not null, is recorded in a text chunk. */
void picture_encode_png(const Picture *picture, const char *adapter, Text *out);
bool picture_write_png(const Picture *picture, const char *adapter, const char *path, Error *error);
bool picture_write_hdr(const FloatImage *image, const char *path, Error *error);

/* White ASCII text, `scale` times 12 pixels a line, cut off at `width`. */
void picture_draw_label(const Picture *picture, uint32_t x, uint32_t y, uint32_t width,
                        uint32_t scale, const char *label);

#endif
