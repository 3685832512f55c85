#include "format/color.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

Color color_grey(float level)
{
    return (Color){.value = {level, level, level, 1}};
}

bool color_from_hex(const char *text, Color *out)
{
    if (text[0] != '#') {
        return false;
    }
    const char *digits = text + 1;
    const size_t size = strlen(digits);
    const bool is_short = size == strlen("rgb") || size == strlen("rgba");
    const bool is_long = size == strlen("rrggbb") || size == strlen("rrggbbaa");
    if ((!is_short && !is_long) || strspn(digits, HEX_DIGITS) != size) {
        return false;
    }
    const size_t width = is_short ? 1 : 2;
    *out = (Color){.value = {0, 0, 0, 1}, .hex = true};
    for (size_t channel = 0; channel < size / width; channel++) {
        /* A single digit stands for itself twice. */
        const char *first = digits + channel * width;
        const char pair[] = {first[0], first[width - 1], '\0'};
        out->value[channel] = (float)strtol(pair, NULL, 16) / UINT8_MAX;
    }
    return true;
}

Vec3 color_as_written(Color color)
{
    return VEC3(color.value[0], color.value[1], color.value[2]);
}

Vec3 color_linear(Color color, bool raw)
{
    const Vec3 written = color_as_written(color);
    if (!color.hex || raw) {
        return written;
    }
    return VEC3(srgb_decode(written.x), srgb_decode(written.y), srgb_decode(written.z));
}
