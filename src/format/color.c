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

/* Krystek's fit of the black body's path through CIE 1960 (u, v): "An algorithm to calculate
 * correlated colour temperature", 1985. */
static vec2s black_body_chromaticity(double kelvin)
{
    const double squared = kelvin * kelvin;
    const double u = (0.860117757 + 1.54118254e-4 * kelvin + 1.28641212e-7 * squared) /
                     (1 + 8.42420235e-4 * kelvin + 7.08145163e-7 * squared);
    const double v = (0.317398726 + 4.22806245e-5 * kelvin + 4.20481691e-8 * squared) /
                     (1 - 2.89741816e-5 * kelvin + 1.61456053e-7 * squared);
    const double divisor = 2 * u - 8 * v + 4;
    return (vec2s){.x = (float)(3 * u / divisor), .y = (float)(2 * v / divisor)};
}

Vec3 color_of_black_body(float kelvin)
{
    const vec2s xy = black_body_chromaticity(kelvin);
    const Vec3 xyz = VEC3(xy.x / xy.y, 1, (1 - xy.x - xy.y) / xy.y);
    const Vec3 exact = VEC3(glms_vec3_dot(xyz, VEC3(3.2406F, -1.5372F, -0.4986F)),
                            glms_vec3_dot(xyz, VEC3(-0.9689F, 1.8758F, 0.0415F)),
                            glms_vec3_dot(xyz, VEC3(0.0557F, -0.2040F, 1.0570F)));
    /* An ember is redder than sRGB can be, which would take a negative blue. */
    const Vec3 shown = glms_vec3_maxv(exact, VEC3(0, 0, 0));
    const float luminance = glms_vec3_dot(shown, VEC3(0.2126F, 0.7152F, 0.0722F));
    return glms_vec3_divs(shown, luminance);
}
