/* A colour as a scene writes it, and the light that it stands for. */
#ifndef FORMAT_COLOR_H
#define FORMAT_COLOR_H

#include "base/geometry.h"

#include <stdint.h>

typedef struct Color {
    float value[4]; /* Red, green, blue and alpha, as written. 1 is white. */
    /* It was written as "#rrggbb", so it is sRGB; numbers are linear. Not a bool, whose padding
     * would spoil hashes of the struct. */
    uint32_t hex;
} Color;

Color color_grey(float level); /* Linear and opaque. */

/* Reads "#rgb" or "#rrggbb", with or without alpha. Leaves `out` alone if the text is neither. */
bool color_from_hex(const char *text, Color *out);

Vec3 color_as_written(Color color);
/* `raw` is the scene's: it turns sRGB decoding off. */
Vec3 color_linear(Color color, bool raw);

Vec3 color_of_black_body(float kelvin); /* Linear, with a luminance of 1. */

#endif
